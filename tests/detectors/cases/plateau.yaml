no gain, and still running:
  given: &flat {status: running, validations: {loss: '2 + abs(step - 8000) / if(step < 8000, 8e3, 1e6)'}}
  expect: [{severity: warning, step: 8000, says: 12 validations since step 8000 (2.0 h)}]

a normal end:
  given: {<<: *flat, status: stopped_early}
  expect: [{severity: info, says: Early stopping ended the run}]

BLEU still gains:
  given: {<<: *flat, best_metric: bleu, best_value: 30, best_step: 19000}
  expect: []

BLEU stopped gaining before the loss did:
  given: {<<: *flat, best_metric: bleu, best_value: 30, best_step: 5000}
  expect: [{step: 8000, says: 'where loss was best. The best bleu, 30, came at step 5000.'}]

gains that end with a shift:
  given:
    status: running
    attempts: [{config: {mini-batch: 64}}, {resumed_from: 10000, config: {mini-batch: 8}}]
    validations: {loss: 'healthy * if(attempt = 1, 1, 1.3)'}
  also: [loss_shift]
  expect: []

no gain in a model that never learned:
  given: {status: running, steps: {loss: 6.8 + healthy / 100}, validations: {loss: '6.8 + step / 1e7'}}
  expect: []
  also: [not_learning]
