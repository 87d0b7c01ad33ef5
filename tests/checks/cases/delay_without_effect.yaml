a fixed batch is split:
  recipe: marian
  given: {mini-batch-fit: false, mini-batch: 70, optimizer-delay: 8}
  expect: {severity: warning, key: optimizer-delay, says: 'mini-batch-fit: true'}

a large batch is split on purpose:
  recipe: marian
  given: {mini-batch-fit: false, mini-batch-words: 25000, optimizer-delay: 4}
  expect: {severity: info, key: optimizer-delay, says: 'remove mini-batch-words'}

the single-device group ignores it:
  recipe: marian
  version: 1.7.6
  given: {devices: [0], sync-sgd: false, optimizer-delay: 8}
  expect: {severity: warning, key: optimizer-delay, says: 'is ignored'}

a fitted batch grows:
  recipe: marian
  given: {optimizer-delay: 8}
  expect: null

asynchronous devices accumulate:
  recipe: marian
  given: {mini-batch-fit: false, sync-sgd: false, optimizer-delay: 8}
  expect: null
