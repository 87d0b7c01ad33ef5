a short way back:
  given: {attempts: [{last_step: 10500}, {resumed_from: 10000}]}
  expect: [{severity: info, step: 10000, attempt: 2, says: repeated 500 steps (5 min)}]

hours back:
  given: {attempts: [{last_step: 19000}, {resumed_from: 1000}]}
  expect: [{severity: warning, says: '18,000 steps (3.0 h)'}]

from scratch:
  given: {attempts: [{overwrites_step: 80000}]}
  expect: [{severity: info, says: step 80000}]

nothing to do:
  given: {attempts: [{}, {resumed_from: 20000, first_step: null, planned_steps: 20000, ended_by: finished}]}
  expect: [{severity: warning, attempt: 2, says: after-batches}]

a clean resume:
  given: {attempts: [{}, {resumed_from: 10000}]}
  expect: []
