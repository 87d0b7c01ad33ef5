BLEU 97:
  given: &leaked {validations: {loss: healthy, bleu: 77 + step / 1000}}
  expect: [{severity: warning, step: 13000, after: 97, says: too good to be true}]

a tagging task:
  given: {<<: *leaked, settings: {tgt_vocab_size: 12}}
  expect: [{severity: info}]

closely related languages:
  given: {validations: {loss: healthy, bleu: 65 + step / 1000, chrf: 73 + step / 1000, accuracy: 79 + step / 1000}}
  expect: []
