two letters swapped:
  recipe: opennmt-py
  given: {warmup_setps: 6000}
  drop: [warmup_steps]
  expect: {severity: warning, key: warmup_setps, says: 'ignores it in silence. Its nearest is warmup_steps'}

the start of a name works:
  recipe: opennmt-py
  given: {valid_step: 500}
  expect: {severity: info, key: valid_step, says: 'reads it as valid_steps'}

the start of several names:
  recipe: opennmt-py
  given: {adam_beta: 0.9}
  expect: {severity: critical, key: adam_beta, says: 'refuses it'}

a key of a corpus:
  recipe: opennmt-py
  given: {data.corpus.transform: [filtertoolong]}
  expect: {severity: warning, key: data.corpus.transform, says: 'Write transforms in place of transform'}

underscores for dashes:
  recipe: marian
  given: {label_smoothing: 0.1}
  expect:
    {severity: critical, key: label_smoothing,
     says: 'refuses it and does not start. Its nearest is label-smoothing'}

another trainer's name:
  recipe: marian
  given: {batch_size: 100}
  drop: [mini-batch]
  expect: {severity: critical, key: batch_size, says: 'name for mini-batch'}

words in another order:
  recipe: eole
  given: {training.steps_valid: 500}
  expect: {severity: critical, key: training.steps_valid, says: 'valid_steps'}

a whole section:
  recipe: opennmt-tf
  given: {trian.max_step: 90000, trian.batch_size: 4096}
  expect: {severity: warning, key: trian.batch_size, says: 'Write train in place of trian'}

a plural:
  recipe: opennmt-tf
  given: {train.max_steps: 90000}
  expect: {severity: warning, key: train.max_steps, says: 'max_step'}

an argument of the schedule:
  recipe: opennmt-tf
  given: {params.decay_params.model_dim: 512, params.decay_params.warmup_step: 4000}
  expect: {severity: critical, key: params.decay_params.warmup_step, says: 'warmup_steps'}

any argument of the optimizer:
  recipe: opennmt-tf
  given: {params.optimizer_params.clipnorm: 1}
  expect: null

one of several inputs:
  recipe: opennmt-tf
  given: {data.source_2_vocabulary: tags}
  expect: null

a fork's options:
  recipe: opennmt-py
  given: {model_dim: 512, n_nodes: 1, warmup_step_count: 5}
  expect: null

a common abbreviation:
  recipe: opennmt-tf
  given: {params.lr: 1}
  expect: {severity: warning, key: params.lr, says: 'Its name here is learning_rate'}

a required option:
  recipe: opennmt-py
  given: {tgt_vocabs: vocab.en}
  drop: [tgt_vocab]
  expect: {severity: critical, key: tgt_vocabs, says: 'refuses to start without it'}
