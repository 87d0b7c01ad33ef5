a section at the top:
  recipe: opennmt-tf
  given: {source_tokenization.mode: space}
  expect: {severity: warning, key: source_tokenization.mode, says: 'belongs under data'}

a neighbouring section:
  recipe: opennmt-tf
  given: {train.label_smoothing: 0.2}
  expect: {severity: warning, key: train.label_smoothing, says: 'belongs under params'}

refused at the top:
  recipe: eole
  given: {train_steps: 50000}
  expect: {severity: critical, key: train_steps, says: 'Move train_steps under training'}

an option of a transform:
  recipe: eole
  given: {training.tgt_seq_length: 100, transforms: [onmt_tokenize, filtertoolong]}
  expect: {severity: critical, key: training.tgt_seq_length, says: 'transforms_configs.filtertoolong'}

a section that only Eole has:
  recipe: opennmt-py
  given: {training.valid_steps: 500}
  expect: {severity: warning, key: training.valid_steps, says: 'belongs at the top level'}

a corpus outside data:
  recipe: opennmt-py
  given: {valid.path_src: dev.de, valid.path_tgt: dev.en}
  drop: [data.valid.path_src, data.valid.path_tgt]
  expect: {severity: critical, key: valid.path_src, says: 'Move valid under data'}

sections in a flat config:
  recipe: marian
  given: {training.valid-freq: 500}
  expect: {severity: critical, key: training.valid-freq, says: 'top level'}

an option of both levels:
  recipe: eole
  given: {model.encoder.layers: 6}
  expect: null

a corpus inside another:
  recipe: opennmt-py
  given: {data.corpus.extra.path_src: dev.de, data.corpus.extra.path_tgt: dev.en}
  expect: {severity: warning, key: data.corpus.extra.path_src, says: 'Move extra under data'}
