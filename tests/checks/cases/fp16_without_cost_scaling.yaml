precision alone:
  recipe: marian
  given: {precision: [float16, float32]}
  expect: {severity: warning, key: precision, says: 'cost-scaling'}

with scaling:
  recipe: marian
  given: {precision: [float16, float32], cost-scaling: [8, 10000, 1, 8]}
  expect: null

the alias sets both:
  recipe: marian
  given: {fp16: true}
  expect: null
