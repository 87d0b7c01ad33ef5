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
  expect: [{severity: info, says: every 1800 steps}]

epochs that leave no mark:
  given: {events: [{kind: epoch, step: [6000, 12000, 18000]}]}
  expect: []
