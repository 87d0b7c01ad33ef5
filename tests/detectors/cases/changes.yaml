a healthy run:
  given: {}
  expect: []

an option and what it did:
  given:
    attempts: [{config: {workspace: 9000, log: a.log}}, {resumed_from: 10000, config: {workspace: 4500, log: b.log}}]
    steps: {tokens_per_update: 'if(attempt = 1, 5000, 2500)'}
  expect:
    - {step: 10000, attempt: 2, what: batch, key: tokens_per_update, before: '5000', after: '2500', origin: measured, line: 101}
    - {step: 10000, attempt: 2, what: batch, key: workspace, before: '9000', after: '4500', origin: config}

an option known on one side only:
  given: {toolkit: opennmt-py, attempts: [{}, {resumed_from: 10000, config: {batch_size: 64}}]}
  expect: []

an option of a start that got nowhere:
  given:
    attempts:
      - {config: {workspace: 9000}}
      - {resumed_from: 10000, first_step: null, last_step: null, config: {workspace: 90000}}
      - {resumed_from: 10000, config: {workspace: 9000}}
  expect: [{attempt: 2, key: workspace, before: '9000', after: '90000'}]

accumulation on a schedule:
  given: {steps: {tokens_per_update: 'if(step <= 7300, 5000, 20000)'}}
  expect: [{step: 7300, what: batch, before: '5000', after: '20000'}]

a noisy batch across a restart:
  given: {attempts: [{}, {resumed_from: 10000}], steps: {tokens_per_update: 5000 * (1 + 0.4 * noise)}}
  expect: []

warm-up and inverse-root decay:
  given: {steps: {lr: '0.001 * least(step / 4000, sqrt(4000 / step))'}}
  expect: []

a rate that is halved:
  given: {steps: {lr: 'if(step <= 5000, 1, 0.5)'}}
  expect: [{step: 5000, what: learning_rate, before: '1', after: '0.5'}]

a rate that is rounded:
  given: {toolkit: opennmt-py, steps: {lr: 'round(0.003 / sqrt(step), 5)'}}
  expect: []

a reset optimizer, another corpus and an epoch:
  given:
    attempts: [{}, {resumed_from: 10000, optimizer_reset: true}]
    events:
      - {kind: corpus_pass, step: 0, detail: news}
      - {kind: corpus_pass, step: 10000, detail: crawl, attempt: 2}
      - {kind: epoch, step: [4000, 4000]}
  expect: [{step: 4000, what: epoch}, {what: data, before: news, after: crawl}, {what: optimizer, after: reset}]

a fact that the log states:
  given:
    toolkit: opennmt-tf
    attempts: [{config: {reported.accumulation: 1}}, {resumed_from: 10000, config: {reported.accumulation: 8}}]
  expect: [{what: batch, key: accumulation, before: '1', after: '8', origin: log}]

a copy of the data in each job's temporary folder:
  given: {attempts: [{config: {train-sets: /x/tmp.d/6031072/train.gz}}, {resumed_from: 10000, config: {train-sets: /x/tmp.d/6105297/train.gz}}]}
  expect: []

numbered folders with epochs of one size:
  given: &numbered
    settings: {train_examples: 90000}
    attempts: [{config: {train-sets: /x/4711/train.gz}}, {resumed_from: 10000, config: {train-sets: /x/4799/train.gz}}]
  expect: []

numbered folders with epochs of unknown size:
  given: {<<: *numbered, settings: {}}
  expect: [{what: data, key: train-sets}]

temporary folders with corpora of other sizes:
  given:
    attempts:
      - {config: {train-sets: /tmp/tmpa81xk2_q/train.gz, reported.corpus_lines: 5000}}
      - {resumed_from: 10000, config: {train-sets: /tmp/tmp0b7zzk1m/train.gz, reported.corpus_lines: 9000}}
  expect: [{key: corpus_lines}, {key: train-sets}]

numbered files:
  given: {<<: *numbered, attempts: [{config: {train-sets: /tmp/news.2019}}, {resumed_from: 10000, config: {train-sets: /tmp/news.2020}}]}
  expect: [{key: train-sets}]
