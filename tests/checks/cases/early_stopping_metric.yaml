a script's score with no script:
  recipe: marian
  given: {valid-metrics: [translation, bleu]}
  expect: {severity: warning, key: valid-metrics, says: 'after 10 stalls'}

a loss before BLEU:
  recipe: marian
  given: {valid-metrics: [perplexity, bleu]}
  expect: {severity: info, key: valid-metrics, says: 'valid-metrics: [bleu, perplexity]'}

the script is set:
  recipe: marian
  given: {valid-metrics: [translation, bleu], valid-script-path: score.sh}
  expect: null

all metrics are watched:
  recipe: marian
  given: {valid-metrics: [perplexity, bleu], early-stopping-on: all}
  expect: null

early stopping is off:
  recipe: marian
  given: {valid-metrics: [translation], early-stopping: 0}
  expect: null
