under fp16:
  recipe: opennmt-py
  given: {model_dtype: fp16, reported.tgt_vocab_size: 32001}
  expect: {severity: info, key: tgt_vocab, says: 'vocab_size_multiple: 8'}

Marian's size:
  recipe: marian
  given: {fp16: true, dim-vocabs: [32001, 32001]}
  expect: {severity: info, key: dim-vocabs, says: '32000'}

aligned:
  recipe: marian
  given: {fp16: true}
  expect: null

full precision:
  recipe: marian
  given: {dim-vocabs: [32001, 32001]}
  expect: null
