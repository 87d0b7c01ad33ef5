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

a score that falls to 0 for a while:
  given: {validations: {loss: healthy, translation: 'if(step between 9000 and 12000, 0, 20 + step / 2000)'}}
  expect: [{severity: warning, steps: [9000, 10000, 11000, 12000], end_step: 12000, says: It has come back since}]

a single 0:
  given: {validations: {loss: healthy, bleu: 'if(step = 9000, 0, 20 + step / 2000)'}}
  expect: [{severity: info, steps: [9000]}]

a 0 before the model has learned:
  given: {validations: {loss: healthy + 2, bleu: 'if(step < 3000, 0, step / 1000)'}}
  expect: []

a script that gives 0 beside a sound BLEU:
  given: {validations: {loss: healthy + 2, translation: '0', bleu: 5 + step / 5000}}
  expect: [{severity: warning, metric: validation_translation}]

a score of 0 in a log that does not tell the unit of its loss:
  given: {loss_unit: null, steps: {loss: 25 * healthy, loss_unit: 'null'}, validations: {translation: '0'}}
  expect: [{severity: warning, says: 20 validations in a row}]

the first scores of a run whose loss has only just fallen:
  given: {status: running, lines: 40, validations: {loss: 'if(step < 4000, 6, 2)', bleu: '0'}}
  expect: [{severity: info, steps: [4000]}]

a single 0 at the end of a run that goes on:
  given: {status: running, validations: {loss: healthy, bleu: 'if(step = 20000, 0, 20 + step / 2000)'}}
  expect: [{severity: info}]

a score that never moves, in a fine-tune whose loss does not either:
  given: {steps: {loss: 2.2 + 0.01 * noise}, validations: {loss: '1.1 - step / 1e7', bleu: '23.4'}}
  expect: []

an error rate that reaches 0:
  given: {validations: {loss: healthy / 2, wer: 'greatest(15 - step / 1000, 0)'}}
  expect: []
