validation takes most of the time:
  given: &slow
    status: running
    attempts: [{seconds: 36000}]
    steps: {seconds: 'if(step % 1000 = 100, 1260, 60)', pause: "if(step % 1000 = 100, 'validation', null)"}
  expect: [{severity: warning, says: '67% of 10.0 h was not spent training: validation 6.7 h.'}]

the same, once it is too late to act:
  given: {<<: *slow, status: finished}
  expect: [{severity: info, says: valid-freq}]

a large model on a CPU:
  given: {toolkit: opennmt-py, settings: {on_cpu: true, parameters: 60000000}}
  expect: [{severity: warning, says: gpu_ranks}]

a toy on a CPU:
  given: {toolkit: opennmt-py, settings: {on_cpu: true, parameters: 30000}}
  expect: []

a slow first window is start-up, as explain counts it:
  given:
    attempts: [{seconds: 19200}]
    steps: {seconds: 'if(step = 100, 7260, 60)', pause: "if(step = 100, 'start', null)"}
  expect: [{after: 0.375, says: 'not spent training: start-up 2.0 h.'}]
