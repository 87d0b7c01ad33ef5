no corpus:
  recipe: marian
  given: {}
  drop: [train-sets]
  expect: {severity: critical, key: train-sets, says: 'refuses to start'}

a part of a config:
  recipe: marian
  given: {}
  drop: [train-sets, valid-sets]
  expect: {severity: info, key: train-sets, says: '--merge'}

no target vocabulary:
  recipe: opennmt-py
  given: {}
  drop: [tgt_vocab]
  expect: {severity: critical, key: tgt_vocab, says: 'share_vocab'}

a shared vocabulary:
  recipe: opennmt-py
  given: {share_vocab: true}
  drop: [tgt_vocab]
  expect: null

Noam with no width:
  recipe: opennmt-py
  given: {word_vec_size: 500, heads: 4}
  drop: [hidden_size]
  expect: {severity: critical, key: hidden_size, says: 'hidden_size: 500'}

Noam with no width in Eole:
  recipe: eole
  given: {}
  drop: [model.hidden_size]
  expect: {severity: critical, key: model.hidden_size, says: 'hidden_size: 512'}

no model:
  recipe: eole
  given: {}
  drop: [model.architecture, model.hidden_size]
  expect: {severity: critical, key: model, says: 'train_from'}

no subword model:
  recipe: eole
  given: {transforms: [sentencepiece]}
  expect: {severity: critical, key: transforms_configs.sentencepiece.src_subword_model, says: 'sentencepiece'}

half of a block:
  recipe: opennmt-tf
  given: {params.decay_params.warmup_steps: 500}
  expect: {severity: critical, key: params.decay_params.model_dim, says: 'replaces the whole'}

no vocabulary:
  recipe: opennmt-tf
  given: {}
  drop: [data.target_vocabulary]
  expect: {severity: critical, key: data.target_vocabulary, says: 'onmt-build-vocab'}

early stopping with no patience:
  recipe: opennmt-tf
  given: {eval.early_stopping.metric: loss}
  expect: {severity: critical, key: eval.early_stopping.steps, says: 'steps: 4'}

a run that trained had it:
  recipe: marian
  given: {}
  drop: [train-sets]
  made_step: true
  expect: null

no positions:
  recipe: opennmt-py
  given: {}
  drop: [position_encoding]
  expect: {severity: warning, key: position_encoding, says: 'order of the words'}
