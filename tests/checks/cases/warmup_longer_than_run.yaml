auto_config's warm-up:
  recipe: opennmt-tf
  given: {train.max_step: 5000}
  expect: {severity: warning, key: params.decay_params.warmup_steps, says: 'warmup_steps: 500'}

a limit in `after`:
  recipe: marian
  given: {after: "10000u,5e"}
  expect: {severity: warning, key: lr-warmup, says: 'ends at step 10,000'}

one step longer:
  recipe: opennmt-py
  given: {train_steps: 8001}
  expect: null

warm-up in labels:
  recipe: marian
  given: {lr-warmup: 100Mt, after-batches: 5000}
  expect: null

a list of limits:
  recipe: marian
  given: {after: "10e,8Ku,20Gt", after-batches: 200000}
  expect: {severity: warning, key: lr-warmup, says: 'raise after well above'}

the whole block is advised:
  recipe: opennmt-tf
  given: {train.max_step: 5000}
  expect: {severity: warning, key: params.decay_params.warmup_steps, says: 'params.decay_params.model_dim: 512'}

a stretched schedule:
  recipe: opennmt-tf
  given: {train.max_step: 50000, params.decay_step_duration: 8}
  expect: {severity: warning, key: params.decay_params.warmup_steps, says: 'Warm-up lasts 64,000'}
