special tokens only:
  recipe: opennmt-py
  given: {reported.src_vocab_size: 2}
  expect: {severity: critical, key: src_vocab, says: 'only 2 entries'}

a size that lost its zeros:
  recipe: marian
  given: {dim-vocabs: [8, 8]}
  expect: {severity: warning, key: dim-vocabs, says: 'marian-vocab'}

a tagger's labels:
  recipe: opennmt-tf
  given: {reported.src_vocab_size: 9000, reported.tgt_vocab_size: 4}
  expect: {severity: info, key: data.target_vocabulary, says: 'target vocabulary'}

characters:
  recipe: opennmt-py
  given: {reported.src_vocab_size: 16}
  expect: null
