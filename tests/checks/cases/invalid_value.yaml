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
  expect: {severity: critical, key: batch_type, says: 'has no value'}

a size left to auto-tuning:
  recipe: opennmt-tf
  given: {train.batch_size: null}
  expect: null

a delay of 0:
  recipe: marian
  given: {optimizer-delay: 0}
  expect: {severity: critical, key: optimizer-delay, says: 'hangs'}

an interval of 0:
  recipe: opennmt-py
  given: {valid_steps: 0}
  expect: {severity: critical, key: valid_steps, says: 'division by zero'}

an interval of 0 in OpenNMT-tf:
  recipe: opennmt-tf
  given: {train.save_summary_steps: 0}
  expect: {severity: critical, key: train.save_summary_steps, says: 'division by zero'}

no accumulation:
  recipe: eole
  given: {training.accum_count: [0]}
  expect: {severity: critical, key: training.accum_count, says: 'accum_count: [1]'}

a misspelt transform:
  recipe: opennmt-py
  given: {transforms: [filtertolong]}
  expect: {severity: critical, key: transforms, says: 'transforms: [filtertoolong]'}

a metric in capitals:
  recipe: marian
  given: {valid-metrics: [BLEU]}
  expect: {severity: critical, key: valid-metrics, says: 'valid-metrics: [bleu]'}

one value for a list:
  recipe: eole
  given: {training.accum_count: 8}
  expect: {severity: critical, key: training.accum_count, says: 'accum_count: [8]'}

a list for one value:
  recipe: marian
  given: {learn-rate: [0.0003]}
  expect: {severity: critical, key: learn-rate, says: 'one value is needed'}

an exponent that YAML takes for text:
  recipe: opennmt-tf
  given: {params.minimum_learning_rate: 1e-5}
  expect: {severity: critical, key: params.minimum_learning_rate, says: '0.00001'}

commas in a count:
  recipe: marian
  given: {valid-freq: "10,000"}
  expect: null
