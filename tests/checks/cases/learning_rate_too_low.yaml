Adam's rate under Noam:
  recipe: opennmt-py
  given: {learning_rate: 0.0002}
  expect: {severity: warning, key: learning_rate, says: 'peaks at 9.9e-08'}

the same under auto_config:
  recipe: opennmt-tf
  given: {params.learning_rate: 0.0002}
  expect: {severity: warning, key: params.learning_rate, says: 'Set params.learning_rate: 1.4'}

Adam's rate with the default SGD:
  recipe: opennmt-py
  given: {encoder_type: rnn, decoder_type: rnn, optim: sgd, decay_method: none, learning_rate: 0.001}
  expect: {severity: warning, key: learning_rate, says: 'optim: adam'}

fine-tuning:
  recipe: opennmt-py
  given: {learning_rate: 0.0002, train_from: base.pt, reset_optim: all}
  expect: null

a low rate as written:
  recipe: marian
  given: {learn-rate: 0.000005}
  expect: null
