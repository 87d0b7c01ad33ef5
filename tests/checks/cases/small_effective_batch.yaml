a few sentences:
  recipe: opennmt-py
  given: {batch_type: sents, batch_size: 8, accum_count: [1]}
  expect: {severity: warning, key: batch_size, says: 'accum_count: [63]'}

accumulation turned off:
  recipe: opennmt-tf
  given: {train.batch_size: 1024, train.effective_batch_size: null}
  expect: {severity: warning, key: train.batch_size, says: 'effective_batch_size: 25000'}

at the limit:
  recipe: opennmt-py
  given: {batch_size: 1000, accum_count: [1]}
  expect: null

accumulation grows later:
  recipe: opennmt-py
  given: {batch_size: 512, accum_count: [1, 16], accum_steps: [0, 1000]}
  expect: null

an RNN:
  recipe: opennmt-py
  given: {batch_type: sents, batch_size: 8, accum_count: [1], encoder_type: rnn, decoder_type: rnn}
  expect: null

a lone encoder:
  recipe: eole
  given: {training.batch_type: sents, training.batch_size: 4, model.architecture: transformer_encoder}
  expect: null
