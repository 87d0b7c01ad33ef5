Noam's scale with no Noam:
  recipe: opennmt-py
  given: {decay_method: none}
  expect: {severity: critical, key: learning_rate, says: 'decay_method: noam'}

a short warm-up:
  recipe: opennmt-py
  given: {warmup_steps: 40}
  expect: {severity: warning, key: learning_rate, says: 'reaches 0.014'}

auto_config with its decay off:
  recipe: opennmt-tf
  given: {params.decay_type: null}
  expect: {severity: critical, key: params.learning_rate, says: 'NoamDecay'}

at the limit:
  recipe: marian
  given: {learn-rate: 0.01}
  expect: null

SGD:
  recipe: opennmt-py
  given: {decay_method: none, optim: sgd, learning_rate: 1}
  expect: null

Noam is advised with its width:
  recipe: opennmt-py
  given: {decay_method: none, warmup_steps: 4000, word_vec_size: 500, heads: 4}
  drop: [hidden_size]
  expect: {severity: critical, key: learning_rate, says: 'decay_method: noam and hidden_size: 500'}

Adafactor's rate is relative:
  recipe: opennmt-py
  given: {optim: adafactor, decay_method: none, warmup_steps: 4000}
  expect: null
