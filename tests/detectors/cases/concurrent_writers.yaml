a second job:
  given: {attempts: [{last_step: 15000, host: a}, {resumed_from: 10000, overlaps_attempt: 1, host: b}]}
  expect: [{severity: critical, step: 10000, attempt: 2, says: on b and a}]

the processes of one job:
  given: {attempts: [{last_step: 20000}, {resumed_from: 0, overlaps_attempt: 1}]}
  expect: []
