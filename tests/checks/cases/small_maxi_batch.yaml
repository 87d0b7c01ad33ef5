a pool below one update:
  recipe: marian
  given: {mini-batch: 64, maxi-batch: 1}
  expect: {severity: warning, key: maxi-batch, says: 'only 64 sentences'}

the log gives the batch:
  recipe: marian
  given: {mini-batch: 64, maxi-batch: 10, reported.typical_batch: 50000}
  expect: {severity: warning, key: maxi-batch, says: 'about 2,000'}

just enough:
  recipe: marian
  given: {mini-batch: 64, maxi-batch: 6}
  expect: null

a batch in sentences:
  recipe: marian
  given: {mini-batch-fit: false, mini-batch: 128, maxi-batch: 1}
  expect: null
