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
