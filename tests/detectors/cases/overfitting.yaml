validation turns up:
  given: {validations: {loss: 2 + abs(step - 8000) / 20000}}
  expect: [{severity: warning, step: 8000, before: 2, after: 2.6, says: nearest to step 8000}]

a little, while BLEU still rises:
  given:
    validations: {loss: 2 + abs(step - 8000) / 100000, bleu: step / 1000}
    best_metric: bleu
    best_value: 20
    best_step: 20000
  expect: [{severity: info, says: BLEU still rose}]

known by heart at the only validation:
  given: {lines: 15, steps: {loss: 10 / step}, validations: {loss: '12'}}
  expect: [{severity: warning, says: by heart}]

one bad validation:
  given: {validations: {loss: 'healthy * if(step = 20000, 1.08, 1)'}}
  expect: []

with a training loss that cannot fall, and early stopping already set:
  given: {settings: {early_stopping: 20}, steps: {loss: '0'}, validations: {loss: 2 + abs(step - 8000) / 20000}}
  expect: [{says: stayed at 0. Use the checkpoint nearest to step 8000. Next time add data or raise transformer-dropout.}]
