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

a validation loss that swings:
  given: {status: stopped_early, validations: {loss: '2 - step / 1e6 + if(step % 4000 = 0 and step < 20000, 0.2, 0)'}}
  expect: []

inside the warm-up, but diverged:
  given: {settings: {warmup_steps: 32000}, steps: {loss: "if(step > 15000, 'nan'::double, healthy)"}}
  expect: []
  also: [divergence]

inside the warm-up, but overfitted:
  given: {settings: {warmup_steps: 32000}, validations: {loss: 2 + abs(step - 8000) / 10000}}
  expect: []
  also: [overfitting]

still falling, but of no use:
  given: {steps: {loss: healthy + 2}, validations: {loss: 9 - step / 5000, bleu: step / 15000}}
  expect: []
  also: [useless_model]
