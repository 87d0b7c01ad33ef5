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
  expect: {severity: warning, key: batch_type, says: 'uses sents'}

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
  expect: {severity: warning, key: train.save_summary_steps, says: 'at every step'}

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

no checkpoint is kept:
  recipe: opennmt-py
  given: {keep_checkpoint: 0}
  expect: {severity: critical, key: keep_checkpoint, says: 'no checkpoint at all'}

a rate of 0:
  recipe: marian
  given: {learn-rate: 0}
  expect: {severity: critical, key: learn-rate, says: 'nothing is learnt'}

a percentage for a share:
  recipe: eole
  given: {training.dropout: [10]}
  expect: {severity: critical, key: training.dropout, says: 'dropout: [0.1]'}

a type in capitals:
  recipe: marian
  given: {type: Transformer}
  expect: {severity: critical, key: type, says: 'type: transformer'}

another trainer's schedule:
  recipe: opennmt-tf
  given: {params.decay_type: noam}
  expect: {severity: critical, key: params.decay_type, says: 'NoamDecay'}

an optimizer in lower case:
  recipe: opennmt-tf
  given: {params.optimizer: adam}
  expect: {severity: critical, key: params.optimizer, says: 'optimizer: Adam'}

a schedule of one's own:
  recipe: opennmt-tf
  given: {params.decay_type: OneCycle}
  expect: null

numbers as on a command line:
  recipe: marian
  given: {optimizer-params: 0.9 0.98 1e-09}
  expect: {severity: critical, key: optimizer-params, says: '[0.9, 0.98, 0.000000001]'}

files as on a command line:
  recipe: marian
  given: {valid-sets: dev.de dev.en}
  expect: {severity: critical, key: valid-sets, says: '[dev.de, dev.en]'}

a fork's type:
  recipe: marian
  given: {type: transformer-context}
  expect: null

a bucket that never fills:
  recipe: opennmt-py
  given: {bucket_size: 0}
  expect: {severity: critical, key: bucket_size, says: 'without end'}
