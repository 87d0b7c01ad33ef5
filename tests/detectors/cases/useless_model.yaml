a corpus known by heart:
  given: &memorised
    status: stopped_early
    settings: {train_examples: 9000}
    steps: {loss: healthy - 0.8, sentences_per_update: '450'}
    validations: {loss: 5.8 + step / 10000, bleu: 1 + step / 1e5}
  expect: [{severity: critical, step: 1000, says: 'memorised its corpus. The best BLEU is 1.2. It made 1,000 passes over 9,000 examples'}]

the same, while BLEU creeps up:
  given: {<<: *memorised, validations: {loss: 5.6 + step / 1e6, bleu: step / 1500}}
  expect: [{says: No checkpoint of it is worth keeping}]

the same, but killed:
  given: {<<: *memorised, status: killed, attempts: [{ended_by: signal}], events: [{kind: save, step: 15000}]}
  expect: [{severity: critical}]

a single validation:
  given: {lines: 15, steps: {loss: 10 / step}, validations: {perplexity: '31000'}}
  expect: [{says: 'perplexity 31,000'}]

early stopping at the level of guessing:
  given: {status: stopped_early, steps: {loss: healthy + 2}, validations: {loss: '5.7'}}
  expect: [{says: while training loss fell to 4.2.}]

BLEU under 2 at the end, with a loss to match:
  given: {steps: {loss: healthy + 2}, validations: {loss: healthy + 2.6, bleu: step / 15000}}
  expect: [{says: 'The best BLEU is 1.33, with a validation loss of 4.8'}]

BLEU under 2 for want of word segmentation:
  given: {validations: {loss: healthy, bleu: step / 15000}}
  expect: []

a validation loss that BLEU belies:
  given: {validations: {loss: 7 - step / 1e6, bleu: 20 + step / 2000}}
  expect: []

a slow start:
  given: {status: running, lines: 40, steps: {loss: healthy}, validations: {loss: 10 - step / 1000, bleu: step / 4000}}
  expect: []

a first validation long before the latest progress line:
  given: {status: running, lines: 19, steps: {loss: '7 - 5 * greatest(step - 1000, 0) / 900'}, validations: {loss: '6.5'}}
  expect: []

BLEU under 2 in a run that diverged:
  given:
    steps: {loss: "if(step > 15000, 'nan'::double, healthy + 2)"}
    validations: {loss: healthy + 2.6, bleu: step / 15000}
  expect: []
  also: [divergence]
