a thousand epochs:
  given: &small {settings: {train_examples: 4000}, steps: {sentences_per_update: '200'}, validations: {loss: healthy + 1}}
  expect: [{severity: warning, after: 1000, says: '1,000 passes over 4,000 examples in 20000 steps'}]

the same, with good translations:
  given: {<<: *small, validations: {loss: healthy + 1, bleu: 20 + step / 2000}}
  expect: [{severity: info}]

a handful of examples, before any progress line:
  given: {status: running, lines: 0, attempts: [{first_step: null}], settings: {train_examples: 23}}
  expect: [{severity: warning, says: only 23 examples}]

forty epochs:
  given: {<<: *small, settings: {train_examples: 100000}}
  expect: []

the same, with a low validation loss:
  given: {<<: *small, validations: {loss: healthy}}
  expect: [{severity: info}]

read again and again before the first step:
  given: &rereading {status: unknown, lines: 0, first_step: null, attempts: [{first_step: null}], events: [{kind: corpus_pass, step: 0, number: 5000}]}
  expect: [{severity: warning, says: 'read 5,000 times'}]

the same, with a handful of examples:
  given: {<<: *rereading, settings: {train_examples: 23}}
  expect: [{says: only 23 examples}]

the same, ended by an error:
  given: {<<: *rereading, status: crashed, attempts: [{first_step: null, ended_by: error}]}
  expect: []
  also: [crash]
