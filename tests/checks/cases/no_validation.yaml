no validation set:
  recipe: marian
  given: {valid-sets: []}
  expect: {severity: warning, key: valid-sets, says: 'no validation set'}

no evaluation files:
  recipe: opennmt-tf
  given: {data.eval_features_file: null}
  expect: {severity: warning, key: data.eval_features_file, says: '--with_eval'}

the run ends first:
  recipe: opennmt-py
  given: {train_steps: 9999}
  expect: {severity: warning, key: valid_steps, says: 'valid_steps: 999'}

an adapter:
  recipe: eole
  given: {data.valid.path_src: null, training.lora_layers: [linear_query]}
  expect: {severity: info, key: data.valid.path_src, says: 'named valid'}

one validation at the end:
  recipe: opennmt-py
  given: {train_steps: 10000}
  expect: null

the log shows validation:
  recipe: opennmt-py
  given: {data.valid.path_src: null, reported.valid_every: 500}
  expect: null
