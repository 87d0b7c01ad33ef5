edited since the last attempt:
  recipe: opennmt-py
  after_recipe: true
  given: {train_from: run/model_step_5000.pt, learning_rate: 1}
  expect: {severity: warning, key: learning_rate, says: 'which has 2'}

another training's checkpoint:
  recipe: opennmt-py
  given: {train_from: base/model_step_5000.pt}
  expect: {severity: warning, key: learning_rate, says: 'reset_optim: keep_states'}

its own checkpoint, with no earlier config:
  recipe: eole
  given: {training.train_from: run/model}
  expect: {severity: info, key: training.learning_rate, says: 'if the checkpoint has another value'}

an unchanged resume:
  recipe: opennmt-py
  after_recipe: true
  given: {train_from: run/model_step_5000.pt}
  expect: null

reset_optim is set:
  recipe: opennmt-py
  after_recipe: true
  given: {train_from: run/model_step_5000.pt, learning_rate: 1, reset_optim: keep_states}
  expect: null

a new limit on the gradient:
  recipe: opennmt-py
  given: {train_from: run/model_step_4000.pt, max_grad_norm: 1}
  after_recipe: true
  expect: {severity: warning, key: max_grad_norm, says: 'keep_states'}
