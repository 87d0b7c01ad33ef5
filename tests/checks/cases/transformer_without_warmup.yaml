no warm-up:
  recipe: marian
  given: {lr-warmup: 0}
  expect: {severity: warning, key: lr-warmup, says: 'full rate of 0.0003'}

warm-up steps with no schedule:
  recipe: opennmt-py
  given: {decay_method: none, learning_rate: 0.001}
  expect: {severity: warning, key: decay_method, says: 'warmup_steps does nothing'}

a low rate:
  recipe: marian
  given: {lr-warmup: 0, learn-rate: 0.0001}
  expect: {severity: info, key: lr-warmup, says: 'lr-warmup: 16000'}

fine-tuning:
  recipe: marian
  given: {lr-warmup: 0, pretrained-model: base.npz}
  expect: null

the batch warms up instead:
  recipe: marian
  given: {lr-warmup: 0, mini-batch-warmup: 4000}
  expect: null
