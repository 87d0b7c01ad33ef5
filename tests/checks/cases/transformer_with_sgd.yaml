SGD:
  recipe: opennmt-py
  given: {optim: sgd}
  expect: {severity: warning, key: optim, says: 'optim: adam'}

OpenNMT-tf's spelling:
  recipe: opennmt-tf
  given: {params.optimizer: SGD}
  expect: {severity: warning, key: params.optimizer, says: 'params.decay_type: NoamDecay'}

an RNN:
  recipe: opennmt-py
  given: {optim: sgd, encoder_type: rnn, decoder_type: rnn}
  expect: null
