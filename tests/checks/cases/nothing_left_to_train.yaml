at the checkpoint's step:
  recipe: opennmt-py
  given: {train_from: run/model_step_20000.pt, train_steps: 20000}
  expect: {severity: critical, key: train_steps, says: 'train_steps: 40000'}

the log names the step:
  recipe: marian
  resumed_from: 60000
  given: {after-batches: 50000}
  expect: {severity: critical, key: after-batches, says: 'already at step 60,000'}

one step is left:
  recipe: opennmt-py
  given: {train_from: run/model_step_20000.pt, train_steps: 20001}
  expect: null

the count restarts:
  recipe: opennmt-py
  given: {train_from: run/model_step_20000.pt, train_steps: 20000, reset_optim: all}
  expect: null

keep_states counts from 0 in Eole:
  recipe: eole
  given: {training.train_from: base/step_100000, training.reset_optim: keep_states, training.train_steps: 20000}
  expect: null

keep_states counted on before Eole 0.5:
  recipe: eole
  given: {training.train_from: base/step_100000, training.reset_optim: keep_states, training.train_steps: 20000}
  version: 0.4.4
  expect: {severity: critical, key: training.train_steps, says: '120000'}
