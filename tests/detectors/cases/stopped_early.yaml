at its planned end:
  given: {validations: {loss: 5 - step / 8000}}
  expect: [{severity: info, step: 20000, says: still falling}]

by early stopping on another metric:
  given: {status: stopped_early, validations: {loss: 5 - step / 8000}}
  expect: [{severity: warning, says: early-stopping}]

inside the warm-up:
  given: {settings: {warmup_steps: 32000}}
  expect: [{metric: lr, says: warm-up of 32000 steps}]

converged:
  given: {}
  expect: []
