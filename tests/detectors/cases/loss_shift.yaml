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

one jump in both curves, between two validations:
  given:
    steps: {loss: 'healthy * if(step between 12500 and 14500, 1.4, 1)'}
    validations: {loss: 'healthy * if(step between 12500 and 15500, 1.4, 1)'}
  expect: [{steps: [12400], metric: loss}]

validation loss that falls at a steady new pace after a change:
  given:
    attempts: &edited [{config: {mini-batch: 64}}, {resumed_from: 10000, config: {mini-batch: 16}}]
    validations: {loss: '3 * 0.977 ** greatest(step / 1000 - 10, 0)'}
  expect: []

validation loss that pauses before a change and then falls as it did earlier:
  given:
    attempts: *edited
    validations: {loss: '5 * 0.93 ** case when step < 10000 then step / 1000 when step = 10000 then 9 else 10 end'}
  expect: []

one validation slightly up after a change:
  given: {attempts: *edited, validations: {loss: 'if(step = 11000, 3.11, 3)'}}
  expect: []

a lower loss after a hole in the log:
  given:
    attempts: [{last_step: 5000}, {resumed_from: 5000, first_step: 15000}]
    steps: {loss: 'if(attempt = 1, 4, 3)'}
    validations: {}
  expect: []

a loop that gives each launch another file:
  given:
    toolkit: opennmt-tf
    attempts:
      - {resumed_from: 0, config: {data.train_features_file: part0, train.batch_size: 3072}}
      - {resumed_from: 1000, config: {data.train_features_file: part1, train.batch_size: 3072}}
      - {resumed_from: 2000, config: {data.train_features_file: part2, train.batch_size: 3072}}
      - {resumed_from: 3000, config: {data.train_features_file: part3, train.batch_size: 3072}}
      - {resumed_from: 4000, config: {data.train_features_file: part4, train.batch_size: 3072}}
      - {resumed_from: 5000, config: {data.train_features_file: part5, train.batch_size: 111}}
      - {resumed_from: 6000, config: {data.train_features_file: part6, train.batch_size: 111}}
      - {resumed_from: 7000, config: {data.train_features_file: part7, train.batch_size: 111}}
      - {resumed_from: 8000, config: {data.train_features_file: part8, train.batch_size: 111}}
      - {resumed_from: 9000, config: {data.train_features_file: part9, train.batch_size: 111}}
      - {resumed_from: 10000, config: {data.train_features_file: part10, train.batch_size: 3072}}
      - {resumed_from: 11000, config: {data.train_features_file: part11, train.batch_size: 3072}}
      - {resumed_from: 12000, config: {data.train_features_file: part12, train.batch_size: 3072}}
      - {resumed_from: 13000, config: {data.train_features_file: part13, train.batch_size: 3072}}
      - {resumed_from: 14000, config: {data.train_features_file: part14, train.batch_size: 3072}}
      - {resumed_from: 15000, config: {data.train_features_file: part15, train.batch_size: 111}}
      - {resumed_from: 16000, config: {data.train_features_file: part16, train.batch_size: 111}}
      - {resumed_from: 17000, config: {data.train_features_file: part17, train.batch_size: 111}}
      - {resumed_from: 18000, config: {data.train_features_file: part18, train.batch_size: 111}}
      - {resumed_from: 19000, config: {data.train_features_file: part19, train.batch_size: 111}}
    validations: {loss: '(2 - step / 1e5) * if((attempt - 1) // 5 % 2 = 1, 0.91, 1)'}
  expect:
    - {severity: warning, steps: [5000, 10000, 15000], likely_cause: batch, aligned_with: [batch, data, restart],
       says: each time batch_size goes 3072 -> 111}

scores that are ahead of the progress lines:
  given:
    status: running
    lines: 120
    attempts: *edited
    steps: {loss: 'if(attempt = 1, healthy, null)'}
    validations: {loss: 'healthy * if(attempt = 1, 1, 1.2)'}
  expect: []
