two counts and the default step:
  recipe: opennmt-py
  given: {accum_count: [4, 8]}
  expect: {severity: critical, key: accum_steps, says: 'accum_steps: [0, 10000]'}

out of order:
  recipe: eole
  given: {training.accum_count: [4, 8], training.accum_steps: [5000, 0]}
  expect: {severity: warning, key: training.accum_steps, says: 'rising order'}

paired:
  recipe: opennmt-py
  given: {accum_count: [4, 8], accum_steps: [0, 5000]}
  expect: null

the trainer started all the same:
  recipe: opennmt-py
  given: {accum_count: [4, 8], reported.parameters: 1000}
  expect: null

no count for the first step:
  recipe: opennmt-py
  given: {accum_steps: [1000]}
  expect: {severity: critical, key: accum_steps, says: 'accum_steps: [0]'}
