a length limit that drops most lines:
  given: &filtered
    settings: {train_examples: 384000, max_length: 30}
    attempts: [{config: &corpus {reported.corpus_lines: 2400000}}]
    events: [{kind: epoch, step: 9000, number: 384000}]
  expect: [{severity: warning, says: '384,000 of 2,400,000 sentences (16%) are seen in an epoch. Those longer than 30'}]

a few long lines:
  given: {<<: *filtered, settings: {train_examples: 2300000}}
  expect: []

a filter that drops more than is trained on:
  given: &dropping
    steps: {sentences_per_update: '100'}
    events: [{kind: filtered, step: 9000, number: 9000000}]
  expect: [{severity: warning, says: 'dropped 9,000,000 sentences, and 2,000,000 were'}]

a filter that drops a fifth:
  given: {<<: *dropping, events: [{kind: filtered, step: 9000, number: 500000}]}
  expect: []
