old and new keys together:
  recipe: opennmt-py
  given: {enc_rnn_size: 512, num_workers: 2}
  expect: {severity: warning, key: enc_rnn_size, says: 'renamed to enc_hid_size in OpenNMT-py 3.0'}

an old config:
  recipe: opennmt-py
  given: {rnn_size: 512}
  drop: [hidden_size]
  expect: {severity: info, key: rnn_size, says: 'For 3.0 or later'}

an old config for an old release:
  recipe: opennmt-py
  given: {rnn_size: 512}
  drop: [hidden_size]
  version: 2.3.0
  expect: null

a new key for an old release:
  recipe: opennmt-py
  given: {rnn_size: 512, num_workers: 2}
  drop: [hidden_size]
  version: 2.3.0
  expect: {severity: warning, key: num_workers, says: 'came with OpenNMT-py 3.0'}

removed with no successor:
  recipe: opennmt-py
  given: {queue_size: 100}
  expect: {severity: info, key: queue_size, says: 'was removed'}

a key of version 1:
  recipe: opennmt-tf
  given: {train.train_steps: 90000}
  expect: {severity: warning, key: train.train_steps, says: 'train.max_step'}

a value of version 1:
  recipe: opennmt-tf
  given: {params.optimizer: LazyAdamOptimizer}
  expect: {severity: critical, key: params.optimizer, says: 'LazyAdam'}

refused since its removal:
  recipe: marian
  given: {clip-gemm: 1, fp16: false, tsv: false}
  expect: {severity: critical, key: clip-gemm, says: 'removed in Marian 1.10'}

older than the catalogue:
  recipe: marian
  given: {tau: 2}
  expect: {severity: critical, key: tau, says: 'optimizer-delay'}

OpenNMT-py's name:
  recipe: eole
  given: {training.save_model: run}
  drop: [training.model_path]
  expect: {severity: critical, key: training.save_model, says: 'model_path'}

renamed in a patch release:
  recipe: eole
  given: {training.model_dtype: fp32, training.use_amp: false}
  expect: {severity: critical, key: training.model_dtype, says: 'compute_dtype'}

OpenNMT-py's option with a successor:
  recipe: eole
  given: {param_init_glorot: true}
  expect: {severity: critical, key: param_init_glorot, says: 'xavier_uniform'}

needed by a release that is only inferred:
  recipe: opennmt-py
  given: {rnn_size: 512, num_workers: 2}
  drop: [hidden_size]
  expect: {severity: warning, key: rnn_size, says: 'The first step crashes'}

needed by the stated release:
  recipe: opennmt-py
  given: {rnn_size: 512, num_workers: 2}
  drop: [hidden_size]
  version: 3.5.1
  expect: {severity: critical, key: rnn_size, says: 'The first step crashes'}
