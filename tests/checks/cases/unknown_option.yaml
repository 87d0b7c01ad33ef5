ignored:
  recipe: opennmt-py
  given: {colour: blue}
  expect: {severity: info, key: colour, says: 'ignores it in silence'}

refused:
  recipe: marian
  given: {colour: blue}
  expect: {severity: critical, key: colour, says: 'refuses it'}

a trainer that started has it:
  recipe: eole
  given: {training.colour: blue, reported.parameters: 1000}
  expect: null

an option of another command:
  recipe: opennmt-py
  given: {beam_size: 5, num_threads: 4}
  expect: null
