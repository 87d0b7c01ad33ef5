no ranks:
  recipe: opennmt-py
  given: {world_size: 1, layers: 6}
  drop: [gpu_ranks]
  expect: {severity: warning, key: gpu_ranks, says: 'gpu_ranks: [0]'}

no ranks in Eole:
  recipe: eole
  given: {model.layers: 6}
  drop: [training.gpu_ranks]
  expect: {severity: warning, key: training.gpu_ranks, says: '37 million'}

threads:
  recipe: marian
  given: {cpu-threads: 8, enc-depth: 6, dec-depth: 6}
  drop: [devices]
  expect: {severity: warning, key: cpu-threads, says: 'cpu-threads: 0'}

a small model:
  recipe: opennmt-py
  given: {world_size: 1}
  drop: [gpu_ranks]
  expect: null
