one line:
  given: {steps: {loss: 'healthy * if(step = 12000, 1.6, 1 + 0.01 * noise)'}}
  expect: [{severity: info, step: 12000, metric: loss, line: 120}]

far up for two lines:
  given: {steps: {loss: 'healthy * if(step in (12000, 12100), 2, 1 + 0.01 * noise)'}, settings: {clip_norm: 0}}
  expect: [{severity: warning, says: clip-norm}]

more and more often:
  given: {lines: 800, steps: {loss: 'healthy * if(step in (63000, 71300, 75200, 77800), 1.4, 1 + 0.01 * noise)'}}
  expect: [{severity: warning, steps: [63000, 71300, 75200, 77800], says: last quarter}]

the gradient norm:
  given: {steps: {grad_norm: 'if(step = 9000, 12, 1 + 0.1 * noise)'}}
  expect: [{severity: info, step: 9000, metric: grad_norm, after: 12}]

the noise of single batches:
  given: {steps: {loss: healthy * (1 + 0.3 * noise)}}
  expect: []
