sentences meant, under auto_config:
  recipe: opennmt-tf
  given: {train.batch_size: 111}
  expect: {severity: warning, key: train.batch_size, says: '111 is counted in tokens'}

tokens meant:
  recipe: opennmt-py
  given: {batch_type: sents}
  expect: {severity: warning, key: batch_size, says: 'batch_type: tokens'}

tokens meant in Marian:
  recipe: marian
  given: {mini-batch-fit: false, mini-batch: 4096}
  expect: {severity: warning, key: mini-batch, says: 'mini-batch-words: 4096'}

sentences split over devices:
  recipe: marian
  given: {mini-batch-fit: false, mini-batch: 3000}
  expect: null

a small token batch:
  recipe: opennmt-tf
  given: {train.batch_size: 256}
  expect: null

a toy model:
  recipe: opennmt-py
  given: {batch_size: 96, hidden_size: 32}
  expect: null
