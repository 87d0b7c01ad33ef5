a score of 0 throughout:
  given: {validations: {loss: healthy / 2, translation: '0'}}
  expect: [{severity: warning, step: 1000, metric: validation_translation, says: 20 validations in a row}]

a score that turns 0:
  given: {validations: {loss: healthy / 2, bleu: 'if(step < 15000, step / 1000, 0)'}}
  expect: [{step: 15000}]

a score that never moves:
  given: {validations: {loss: healthy / 2, bleu: '23.4'}}
  expect: [{after: 23.4}]

a model too poor to score:
  given: {steps: {loss: healthy * 2}, validations: {loss: healthy * 2, bleu: '0'}}
  expect: []

a score that has converged:
  given: {validations: {loss: healthy / 2, bleu: 'least(step / 1000, 15)'}}
  expect: []
