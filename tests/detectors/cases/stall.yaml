one long gap:
  given: {steps: {seconds: 'if(step = 9000, 7260, 60)'}}
  expect: [{severity: warning, step: 8900, line: 90, says: 2.0 h}]

a gap that is brief for its run:
  given: {lines: 400, steps: {seconds: 'if(step = 9000, 660, 60)'}}
  expect: [{severity: info}]

a gap in a window that holds a validation:
  given:
    steps: {seconds: 'case when step = 9100 then 9000 when step % 1000 = 100 then 100 else 60 end', pause: &validating "if(step % 1000 = 100, 'validation', null)"}
  expect: [{step: 9000}]

validations that always take long:
  given: {steps: {seconds: 'if(step % 1000 = 100, 900, 60)', pause: *validating}}
  expect: []

a corpus that yields no batch:
  given: {status: running, lines: 0, attempts: [{first_step: null}], events: [{kind: corpus_pass, step: 0, number: 7000000}]}
  expect: [{severity: critical, says: 'pass 7,000,000'}]

two slow windows side by side:
  given: {steps: {seconds: 'if(step in (9000, 9100), 1260, 60)'}}
  expect: []

a first validation that takes long:
  given: {steps: {seconds: 'case when step = 100 then 9000 when step % 1000 = 100 then 100 else 60 end', pause: *validating}}
  expect: []
