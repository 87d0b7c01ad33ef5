narrow embeddings:
  recipe: opennmt-py
  given: {word_vec_size: 200}
  expect: {severity: critical, key: word_vec_size, says: 'With 200 and 512'}

narrow embeddings in Eole:
  recipe: eole
  given: {model.embeddings.word_vec_size: 256}
  expect: {severity: critical, key: model.embeddings.word_vec_size, says: 'With 256 and 512'}

features fill the width:
  recipe: opennmt-py
  given: {word_vec_size: 500, feat_vec_size: 12, n_src_feats: 1}
  expect: null

heads that do not divide:
  recipe: marian
  given: {transformer-heads: 7}
  expect: {severity: critical, key: transformer-heads, says: 'transformer-heads: 8'}

heads that do not divide in Eole:
  recipe: eole
  given: {model.heads: 6}
  expect: {severity: critical, key: model.heads, says: 'does not divide'}

heads that do not divide in OpenNMT-py:
  recipe: opennmt-py
  given: {heads: 6}
  expect: {severity: critical, key: heads, says: 'does not divide'}

two position encodings:
  recipe: opennmt-py
  given: {position_encoding: true, max_relative_positions: 8}
  expect: {severity: critical, key: position_encoding, says: 'both at once'}

dropout with too few steps:
  recipe: opennmt-py
  given: {dropout: [0.3, 0.1]}
  expect: {severity: critical, key: dropout, says: 'dropout: [0.3]'}

samples instead of training:
  recipe: opennmt-py
  given: {n_sample: 100, save_data: run/sample}
  expect: {severity: critical, key: n_sample, says: 'exits without training'}

tied to two vocabularies:
  recipe: marian
  given: {tied-embeddings-all: true, vocabs: [de.yml, en.yml]}
  expect: {severity: warning, key: tied-embeddings-all, says: 'ties unrelated words'}

tied to one vocabulary:
  recipe: marian
  given: {tied-embeddings-all: true, vocabs: [both.yml, both.yml]}
  expect: null

one vocabulary for two files:
  recipe: marian
  given: {vocabs: [both.yml]}
  expect: {severity: critical, key: vocabs, says: 'listed twice'}

a deep amun model:
  recipe: marian
  given: {type: amun, enc-depth: 2}
  expect: {severity: critical, key: enc-depth, says: 'type: s2s'}

shuffling standard input:
  recipe: marian
  given: {train-sets: [stdin], valid-sets: [dev.tsv]}
  expect: {severity: critical, key: shuffle, says: 'shuffle: batches'}

a metric with no scorer:
  recipe: opennmt-tf
  given: {eval.export_on_best: bleu}
  expect: {severity: critical, key: eval.export_on_best, says: 'eval.scorers: [bleu]'}

early stopping in a release that crashes on it:
  recipe: eole
  given: {training.early_stopping: 4}
  version: 0.5.2
  expect: {severity: critical, key: training.early_stopping, says: '0.4.4 to 0.5.3'}

early stopping in a later release:
  recipe: eole
  given: {training.early_stopping: 4}
  version: 0.6.4
  expect: null

an RNN whose decoder is deeper:
  recipe: opennmt-py
  given: {encoder_type: rnn, decoder_type: rnn, dec_layers: 3}
  expect: {severity: critical, key: dec_layers, says: 'dec_layers: 2'}

half a Transformer:
  recipe: opennmt-py
  given: {}
  drop: [decoder_type]
  expect: {severity: critical, key: decoder_type, says: 'decoder_type: transformer'}

unequal sides:
  recipe: eole
  given: {model.encoder.hidden_size: 256}
  expect: {severity: critical, key: model.encoder.hidden_size, says: 'unequal sizes'}

embeddings shared by two vocabularies:
  recipe: opennmt-py
  given: {share_embeddings: true}
  expect: {severity: warning, key: share_embeddings, says: 'share_vocab is off'}

a model with shared embeddings:
  recipe: opennmt-tf
  given: {model_type: TransformerBaseSharedEmbeddings}
  expect: {severity: warning, key: data.target_vocabulary, says: 'one embedding matrix'}

a filter with no tokenizer:
  recipe: eole
  given: {transforms: [filtertoolong], training.adafactor_d: 1}
  expect: {severity: critical, key: transforms, says: '[onmt_tokenize, filtertoolong]'}

a filter before the tokenizer:
  recipe: eole
  given: {transforms: [filtertoolong, onmt_tokenize]}
  expect: {severity: warning, key: transforms, says: '[onmt_tokenize, filtertoolong]'}

a filter with no tokenizer in an early release:
  recipe: eole
  given: {transforms: [filtertoolong]}
  version: 0.3.0
  expect: null

an RNN whose encoder is deeper:
  recipe: opennmt-py
  given: {encoder_type: rnn, decoder_type: rnn, enc_layers: 3}
  expect: null
