one batch:
  given: {toolkit: opennmt-py, events: [{kind: skipped_batch, step: 7720}]}
  expect: [{severity: info, step: 7720, says: double accum_count}]

many overflows:
  given: {lines: 5, events: [{kind: overflow, step: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]}]}
  expect: [{severity: warning, says: 10 times (2.0% of the updates)}]

none:
  given: {events: [{kind: save, step: 5000}]}
  expect: []
