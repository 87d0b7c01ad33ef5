Adam with no schedule:
  recipe: opennmt-py
  given: {decay_method: none, learning_rate: 0.0002}
  expect: {severity: warning, key: start_decay_steps, says: '0.5 at step 50,000 and every 10,000'}

Eole's names:
  recipe: eole
  given: {training.decay_method: none, training.learning_rate: 0.0002}
  expect: {severity: warning, key: training.start_decay_steps, says: 'training.learning_rate_decay: 1'}

the run ends first:
  recipe: opennmt-py
  given: {decay_method: none, learning_rate: 0.0002, train_steps: 50000}
  expect: null

the decay is chosen:
  recipe: opennmt-py
  given: {decay_method: none, learning_rate: 0.0002, start_decay_steps: 50000}
  expect: null

SGD, for which it is meant:
  recipe: opennmt-py
  given: {decay_method: none, optim: sgd}
  expect: null
