a jump at every epoch:
  given:
    lines: 300
    steps: {loss: 'healthy * (1 + if(step > 6000, 0.6 * exp(-((step - 1) % 6000) / 1500), 0) + 0.01 * noise)'}
    events: [{kind: epoch, step: [6000, 12000, 18000, 24000]}]
  expect: [{severity: warning, steps: [6000, 12000, 18000, 24000], likely_cause: epoch, says: every 6000 steps}]

a spike at even intervals:
  given: {lines: 300, steps: {loss: 'healthy * if(step % 7000 = 0, 1.6, 1 + 0.01 * noise)'}}
  expect: [{severity: info, steps: [7000, 14000, 21000, 28000], likely_cause: null}]

swings:
  given: {toolkit: opennmt-py, steps: {loss: healthy * (1 + 0.2 * sin(2 * pi() * step / 1800))}}
  expect: [{severity: warning, likely_cause: null, says: every 1800 steps}]

epochs that leave no mark:
  given: {events: [{kind: epoch, step: [6000, 12000, 18000]}]}
  expect: []

slight swings:
  given: {steps: {loss: healthy * (1 + 0.07 * sin(2 * pi() * step / 1800))}}
  expect: [{severity: info}]

an epoch of two and a half lines:
  given:
    settings: {train_examples: 50000}
    steps: {loss: healthy * (1 + 0.1 * sin(2 * pi() * step / 250)), sentences_per_update: '200'}
  expect: [{severity: warning, likely_cause: epoch, aligned_with: [epoch], says: 'each pass over the data, every 250 steps'}]

a period of 700 lines, in a noisy log:
  given: {lines: 4000, steps: {loss: healthy * (1 + 0.15 * sin(2 * pi() * step / 70000) + 0.1 * noise)}}
  expect: [{severity: warning, says: every 70000 steps}]

under three epochs:
  given:
    settings: {train_examples: 1440000}
    steps: {loss: healthy * (1 + 0.1 * sin(2 * pi() * step / 7200)), sentences_per_update: '200'}
  expect: [{severity: warning, likely_cause: epoch}]

the batch swings along:
  given:
    steps:
      loss: &swinging healthy * (1 + 0.2 * sin(2 * pi() * step / 1800))
      tokens_per_update: 5000 * (1 - 0.1 * sin(2 * pi() * step / 1800))
  expect: [{aligned_with: [batch], says: 'from trough to crest, tokens per update go 54'}]

the sentences swing along:
  given: {steps: {loss: *swinging, sentences_per_update: 200 * (1 + 0.3 * sin(2 * pi() * step / 1800))}}
  expect: [{aligned_with: [batch], says: tokens per sentence go}]

a restart on the way up is no shift:
  given: {attempts: [{}, {resumed_from: 12000}], steps: {loss: 'healthy * if((step - 1) // 2000 % 2 = 0, 1.3, 1)'}}
  expect: [{severity: warning}]

a learning rate in cycles:
  given: {steps: {loss: *swinging, lr: 0.001 * (1 + 0.03 * sin(2 * pi() * step / 1800))}}
  expect: [{severity: info, likely_cause: learning_rate, advice: null}]

noise of the same size:
  given: {lines: 1000, settings: {train_examples: 500000}, steps: {loss: healthy * (1 + 0.3 * noise), sentences_per_update: '200'}}
  expect: []

spikes at even intervals that end in NaN:
  given:
    lines: 300
    steps: {loss: "if(step > 29000, 'nan'::double, healthy * if(step % 7000 = 0, 1.6, 1 + 0.01 * noise))"}
  expect: []
  also: [divergence]
