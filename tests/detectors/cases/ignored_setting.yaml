a delay that does nothing:
  given: &delay {attempts: [{config: {optimizer-delay: 4}}, {resumed_from: 10000, config: {optimizer-delay: 8}}]}
  expect: [{severity: warning, step: 10000, metric: optimizer-delay, says: mini-batch-fit}]

a delay that works:
  given: {<<: *delay, steps: {tokens_per_update: 'if(attempt = 1, 5000, 8000)'}}
  expect: []

accumulation that makes up for a smaller batch:
  given:
    toolkit: opennmt-py
    attempts: [{config: {batch_size: 4096, accum_count: 2}}, {resumed_from: 10000, config: {batch_size: 2048, accum_count: 4}}]
  expect: []

a rate that the checkpoint overrides:
  given: {toolkit: opennmt-py, attempts: [{config: {learning_rate: 2}}, {resumed_from: 10000, config: {learning_rate: 0.5}}]}
  expect: [{metric: learning_rate, says: 'reset_optim: keep_states'}]
