a Transformer on two devices:
  recipe: marian
  given: {sync-sgd: false}
  expect: {severity: warning, key: sync-sgd, says: 'The 2 devices'}

an RNN:
  recipe: marian
  given: {sync-sgd: false, type: s2s}
  expect: {severity: info, key: sync-sgd, says: 'sync-sgd: true'}

the log says otherwise:
  recipe: marian
  given: {sync-sgd: false, reported.sync_mode: synchronous}
  expect: null

one device:
  recipe: marian
  given: {sync-sgd: false, devices: [0]}
  expect: null
