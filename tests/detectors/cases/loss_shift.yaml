a healthy run:
  given: {}
  expect: []

a smaller batch:
  given: &smaller
    attempts: [{config: {mini-batch-words: 5000}}, {resumed_from: 10000, config: {mini-batch-words: 1000}}]
    steps: {loss: 'healthy * if(attempt = 1, 1, 1.07) * (1 + 0.01 * noise)', tokens_per_update: 'if(attempt = 1, 5000, 1000)'}
  expect:
    - {severity: warning, step: 10000, line: 101, metric: loss, direction: up, aligned_with: [batch, restart],
       likely_cause: batch, says: mini-batch-words 5000 -> 1000}

a batch change that leaves the loss alone:
  given: {<<: *smaller, steps: {tokens_per_update: 'if(attempt = 1, 5000, 1000)'}}
  expect: []

a summed loss that follows the batch:
  given:
    <<: *smaller
    loss_unit: update
    steps: {loss: 'healthy * if(attempt = 1, 1000, 5000)', loss_unit: "'update'", tokens_per_update: 'if(attempt = 1, 1000, 5000)'}
  expect: []

good news:
  given: {<<: *smaller, steps: {tokens_per_update: 'if(attempt = 1, 5000, 1000)'}, validations: {loss: 'healthy * if(attempt = 1, 1, 0.85)'}}
  expect: [{severity: info, metric: validation_loss, direction: down, likely_cause: batch}]

a small rise where nothing changed:
  given: {steps: {loss: 'healthy * if(step <= 10000, 1, 1.07) * (1 + 0.01 * noise)'}}
  expect: []

a large rise where nothing changed:
  given: {steps: {loss: 'healthy * if(step between 10300 and 14000, 1.3, 1) * (1 + 0.01 * noise)'}}
  expect: [{severity: warning, steps: [10200], aligned_with: [], likely_cause: null, says: is back by step}]

validation loss alone, where nothing changed:
  given: {validations: {loss: 'healthy * if(step <= 12000, 1, 1.5)'}}
  expect: [{severity: warning, step: 12000, metric: validation_loss, likely_cause: null}]

batch and rate together:
  given:
    attempts: [{config: {mini-batch: 64, learn-rate: 0.001}}, {resumed_from: 10000, config: {mini-batch: 16, learn-rate: 0.004}}]
    steps: {loss: 'healthy * if(attempt = 1, 1, 1.3)', lr: 'if(attempt = 1, 0.001, 0.004)', tokens_per_update: 'if(attempt = 1, 4000, 1000)'}
  expect: [{aligned_with: [batch, learning_rate, restart], likely_cause: null, says: cannot tell}]

new data, which moves the batch a little:
  given:
    attempts: [{config: {train-sets: news}}, {resumed_from: 10000, config: {train-sets: crawl}}]
    steps: {loss: 'healthy * if(attempt = 1, 1, 1.5)', tokens_per_update: 'if(attempt = 1, 5000, 4500)'}
  expect: [{severity: warning, aligned_with: [batch, data, restart], likely_cause: data, says: train-sets news -> crawl}]

new data that the log does not name:
  given: {toolkit: opennmt-py, attempts: [{}, {resumed_from: 10000}], steps: {loss: 'healthy * if(attempt = 1, 1, 1.4)'}}
  expect: [{likely_cause: data, says: Only one of the two losses}]

another label smoothing:
  given:
    attempts: [{config: {label-smoothing: 0}}, {resumed_from: 10000, config: {label-smoothing: 0.1}}]
    steps: {loss: 'healthy + if(attempt = 1, 0, 1)'}
  expect: [{severity: info, says: measured differently}]

another validation set:
  given:
    attempts: [{config: {valid-sets: news}}, {resumed_from: 10000, config: {valid-sets: speech}}]
    validations: {loss: 'healthy * if(attempt = 1, 1, 1.5)'}
  expect: [{severity: info, says: Do not compare}]

switches that are each too weak alone:
  given:
    toolkit: opennmt-tf
    lines: 420
    attempts:
      - {config: &large {train.batch_size: 3072}}
      - {resumed_from: 12000, config: &small {train.batch_size: 111}}
      - {resumed_from: 17000, config: *large}
      - {resumed_from: 22000, config: *small}
      - {resumed_from: 27000, config: *large}
      - {resumed_from: 32000, config: *small}
      - {resumed_from: 37000, config: *large}
    validations: {loss: 'if(attempt % 2 = 0, 1.95, 2) + if(step < 8000, 800 / step, 0.1)'}
  expect:
    - {severity: warning, steps: [12000, 17000, 22000, 27000, 32000, 37000], direction: down, likely_cause: batch,
       says: 'each time batch_size goes 3072 -> 111, and rises when it is set back (6 of 6 switches'}

a launch too short for a progress line:
  given:
    toolkit: opennmt-tf
    attempts: [{config: *large}, {resumed_from: 10000, config: *small}]
    steps: {loss: 'null'}
    validations: {loss: 'healthy * if(attempt = 1, 1, 1.2)'}
  expect: [{severity: warning, likely_cause: batch, says: train.effective_batch_size}]

a shift that a later attempt threw away:
  given:
    attempts: [{config: {workspace: 9000}}, {resumed_from: 10000, last_step: 13000, config: {workspace: 900}}, {resumed_from: 10000, config: {workspace: 9000}}]
    steps: {loss: 'healthy * if(attempt = 2, 1.3, 1)'}
  expect: []

advice for an update that shrank:
  given: *smaller
  expect: [{says: Loss is lower with the larger update}]

advice for an update that grew:
  given:
    attempts: [{config: {mini-batch-words: 1000}}, {resumed_from: 10000, config: {mini-batch-words: 5000}}]
    steps: {loss: 'healthy * if(attempt = 1, 1, 1.07) * (1 + 0.01 * noise)', tokens_per_update: 'if(attempt = 1, 1000, 5000)'}
  expect: [{says: 'Changed at that restart: mini-batch-words 1000 -> 5000. Loss is lower with the smaller update'}]

a smaller batch_size that makes a larger update:
  given:
    toolkit: opennmt-tf
    attempts: [{config: *large}, {resumed_from: 7000, config: *small}, {resumed_from: 14000, config: *large}]
    steps: {loss: 'healthy * if(attempt = 2, 0.9, 1)', tokens_per_update: 'if(attempt = 2, 9000, 3000)'}
  expect: [{severity: warning, direction: down, says: Loss is lower with the larger update}]

harder data that helps validation:
  given:
    attempts: [{config: {train-sets: news}}, {resumed_from: 10000, config: {train-sets: crawl}}]
    steps: {loss: 'healthy * if(attempt = 1, 1, 1.5)'}
    validations: {loss: 'healthy * if(attempt = 1, 1, 0.9)'}
  expect: [{likely_cause: data, says: 'harder, not worse'}]
