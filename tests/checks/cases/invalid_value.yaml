a suffix:
  recipe: opennmt-py
  given: {batch_size: 4k}
  expect: {severity: critical, key: batch_size, says: '"4k", which is no number'}

a misspelt unit:
  recipe: opennmt-tf
  given: {train.batch_type: sentences}
  expect: {severity: critical, key: train.batch_type, says: 'tokens or examples'}

text in a list:
  recipe: eole
  given: {training.accum_count: [2, four]}
  expect: {severity: critical, key: training.accum_count, says: 'no number'}

a rate that is not finite:
  recipe: marian
  given: {learn-rate: nan}
  expect: {severity: critical, key: learn-rate, says: 'no number'}

Marian's units:
  recipe: marian
  given: {lr-warmup: 100Mt, valid-freq: 1e, save-freq: 5ku}
  expect: null

a variable:
  recipe: eole
  given: {training.batch_size: $BATCH}
  expect: null

an empty unit:
  recipe: opennmt-py
  given: {batch_type: null}
  expect: {severity: critical, key: batch_type, says: 'tokens or sents'}

a size left to auto-tuning:
  recipe: opennmt-tf
  given: {train.batch_size: null}
  expect: null
