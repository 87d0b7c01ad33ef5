more ranks than the world:
  recipe: opennmt-py
  given: {world_size: 1}
  expect: {severity: critical, key: world_size, says: 'world_size: 2'}

ranks that never join:
  recipe: opennmt-py
  given: {world_size: 4}
  expect: {severity: warning, key: world_size, says: 'never join'}

GPU numbers as ranks:
  recipe: eole
  given: {training.gpu_ranks: [3]}
  expect: {severity: critical, key: training.gpu_ranks, says: 'CUDA_VISIBLE_DEVICES'}

one of several machines:
  recipe: opennmt-py
  given: {world_size: 4, master_ip: node1}
  expect: null

the command line sets the devices:
  recipe: opennmt-py
  given: {world_size: 4, reported.devices: 4}
  expect: null

a world with no ranks:
  recipe: opennmt-py
  given: {}
  drop: [gpu_ranks]
  expect: {severity: critical, key: world_size, says: 'exits at once'}

no process for a GPU:
  recipe: opennmt-py
  given: {world_size: 0, gpu_ranks: [0]}
  expect: {severity: critical, key: world_size, says: 'refuses to start'}
