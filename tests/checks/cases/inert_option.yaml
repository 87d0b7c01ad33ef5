a limit with no filter:
  recipe: opennmt-py
  given: {src_seq_length: 120}
  expect: {severity: info, key: src_seq_length, says: 'data.corpus.transforms: [filtertoolong]'}

a limit with its filter:
  recipe: opennmt-py
  given: {src_seq_length: 120, transforms: [filtertoolong]}
  expect: null

a corpus's own list hides the filter:
  recipe: eole
  given:
    {transforms: [filtertoolong], data.corpus.transforms: [], data.valid.transforms: [],
     transforms_configs.filtertoolong.src_seq_length: 80}
  expect:
    {severity: warning, key: transforms_configs.filtertoolong.src_seq_length,
     says: 'replaces the one at the top level'}

a prefix with no transform:
  recipe: opennmt-py
  given: {src_prefix: w1}
  expect: {severity: warning, key: src_prefix, says: 'transforms: [prefix]'}

a warm-up with no schedule:
  recipe: eole
  given: {training.decay_method: none, training.learning_rate: 0.0001}
  expect: {severity: warning, key: training.warmup_steps, says: 'decay_method is none'}

criteria with no early stopping:
  recipe: opennmt-py
  given: {early_stopping_criteria: [ppl]}
  expect: {severity: warning, key: early_stopping_criteria, says: 'early_stopping: 4'}

a Transformer's option for an RNN:
  recipe: marian
  given: {transformer-dropout: 0.1}
  drop: [type]
  expect: {severity: warning, key: transformer-dropout, says: 'type: transformer'}

a strategy with no factor:
  recipe: marian
  given: {lr-decay-strategy: stalled, lr-decay-start: [1]}
  expect: {severity: warning, key: lr-decay-strategy, says: 'lr-decay is 0'}

early stopping with no validation:
  recipe: opennmt-tf
  given: {eval.early_stopping.steps: 4}
  drop: [data.eval_features_file, data.eval_labels_file]
  expect: {severity: warning, key: eval.early_stopping.steps, says: 'no validation set'}

a corpus that may be in subwords already:
  recipe: opennmt-py
  given: {src_subword_model: de.model}
  expect: {severity: info, key: src_subword_model, says: 'Unless the corpus is already'}
