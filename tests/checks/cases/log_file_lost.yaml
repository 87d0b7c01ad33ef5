both are set:
  recipe: opennmt-py
  given: {num_workers: 0, log_file: train.log}
  expect: {severity: warning, key: num_workers, says: 'train.log'}

workers:
  recipe: opennmt-py
  given: {num_workers: 2, log_file: train.log}
  expect: null

no log file:
  recipe: opennmt-py
  given: {num_workers: 0}
  expect: null
