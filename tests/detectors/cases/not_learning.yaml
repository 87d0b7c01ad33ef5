stuck at word frequencies:
  given: &stuck {steps: {loss: 6.8 + healthy / 100, lr: '1'}, validations: {loss: '6.8 - step / 1e7'}}
  expect: [{severity: critical, metric: loss, says: too high}]

a loss per sentence:
  given:
    loss_unit: sentence
    steps: {loss: '200', loss_unit: "'sentence'", sentences_per_update: '200'}
    validations: {}
  expect: [{severity: critical}]

still inside its warm-up:
  given: {<<: *stuck, status: running, settings: {warmup_steps: 40000}}
  expect: []

a rate that is still rising:
  given: {status: running, steps: {loss: 6.8 + healthy / 100, lr: step / 1e9}, validations: {}}
  expect: []

a model that learned, and was knocked back by an edit:
  given:
    attempts: [{config: {learn-rate: 0.001}}, {resumed_from: 6000, config: {learn-rate: 0.01}}]
    steps: {loss: 'if(attempt = 1, healthy + 2, 6)', lr: 'if(attempt = 1, 0.001, 0.01)'}
  expect: []
  also: [loss_shift]

fine-tuning that is flat and good:
  given: {steps: {loss: 2.2 + 0.01 * noise}, validations: {loss: '1.1 - step / 1e7'}}
  expect: []

a rate that has decayed to nothing:
  given:
    toolkit: opennmt-py
    steps: {lr: '0.5 ** greatest(step // 1000 - 3, 0)', loss: 'greatest(healthy, 2.5)'}
    validations: {loss: 'greatest(healthy, 2.5)'}
  expect: [{severity: warning, likely_cause: learning_rate, says: start_decay_steps}]

a loss that creeps down:
  given: {steps: {loss: 8 - step / 40000}, validations: {}}
  expect: [{severity: warning, says: fell only 2.9% in the second half}]

a loss that is about to leave guessing behind:
  given: {status: running, steps: {loss: 6.6 - step / 40000}, validations: {}}
  expect: []

a flat training loss, while validation improves:
  given: {status: running, steps: {loss: '7'}, validations: {loss: 8 - step / 10000}}
  expect: []

a training loss that holds more than the cross-entropy:
  given: {steps: {loss: '9'}, validations: {loss: 2 - step / 1e6}}
  expect: []

weights that blew up before the first line:
  given: &exploded {lines: 4, steps: {loss: 7000 - step / 10, lr: '2'}}
  expect: [{severity: critical, says: far worse than a blind guess}]

the same loss inside a warm-up:
  given: {<<: *exploded, status: running, settings: {warmup_steps: 40000}}
  expect: []

a rate that has decayed, while validation still improves:
  given: {status: running, steps: {lr: '0.5 ** greatest(step // 1000 - 3, 0)'}, validations: {loss: 5 - step / 8000}}
  expect: []
