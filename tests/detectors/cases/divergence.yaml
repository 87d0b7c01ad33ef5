NaN after a higher rate:
  given:
    attempts: [{config: {learn-rate: 0.001}}, {resumed_from: 15000, config: {learn-rate: 10}}]
    settings: {report_every: 100}
    steps: {loss: "if(attempt = 1, healthy, 'nan'::double)", lr: 'if(attempt = 1, 0.001, 10)'}
    events: [{kind: save, step: [10000, 15000, 20000]}]
  expect: [{severity: critical, step: 15100, likely_cause: learning_rate, says: checkpoint of step 15000}]

NaN a few lines after a higher rate:
  given:
    attempts: [{config: {learn-rate: 0.001}}, {resumed_from: 15000, config: {learn-rate: 10}}]
    steps: {loss: "case when attempt = 1 then healthy when step < 15400 then 90 else 'nan'::double end", lr: 'if(attempt = 1, 0.001, 10)'}
    validations: {loss: "if(attempt = 1, healthy, 'nan'::double)"}
  expect: [{severity: critical, likely_cause: learning_rate}]

a slow climb in a run that finishes:
  given:
    steps: {loss: 'healthy * (1 + greatest(step - 10000, 0) / 8000)'}
    validations: {loss: 'healthy * (1 + greatest(step - 10000, 0) / 8000)'}
  expect: [{severity: critical, direction: up, says: stays away}]

a blow-up in the last few lines:
  given: {lines: 2000, steps: {loss: 'if(step > 199300, 60, healthy)'}, validations: {}}
  expect: [{severity: critical, after: 60}]

a climb that validation does not share:
  given: {steps: {loss: 'healthy * (1 + greatest(step - 10000, 0) / 20000)'}}
  expect: []

one NaN:
  given: {steps: {loss: "if(step = 9000, 'nan'::double, healthy)"}}
  expect: []

NaN that was rolled back:
  given:
    attempts: [{last_step: 12000}, {resumed_from: 10000}]
    steps: {loss: "if(attempt = 1 and step > 11000, 'inf'::double, healthy)"}
  expect: [{severity: info, step: 11100, attempt: 1, says: got past it}]

the trainer gives up:
  given: {status: crashed, attempts: [{ended_by: divergence}]}
  expect: [{severity: critical, step: 20000, line: 999}]

a restart that undoes everything:
  given:
    attempts: [{}, {resumed_from: 10000}]
    steps: {loss: 'if(attempt = 1, healthy, 10.3)'}
    validations: {loss: 'if(attempt = 1, healthy, 10.3)'}
  expect: [{severity: critical, step: 10100}]

a loss that explodes from its second line:
  given: {steps: {loss: 'least(10 ** (step / 50), 1e12)'}, validations: {}}
  expect: [{severity: critical, step: 200, before: 100, says: it ends at}]

a loss that comes back:
  given:
    status: running
    steps: {loss: 'healthy * (1 + greatest(3000 - abs(step - 10000), 0) / 3000)'}
    validations: {loss: 'healthy * (1 + greatest(3000 - abs(step - 10000), 0) / 3000)'}
  expect: [{severity: warning, says: . The loss has come back. Next time}]

NaN again after a rollback, and then a resume that inherits it:
  given:
    attempts: [{last_step: 12000}, {resumed_from: 10000}, {resumed_from: 15000}]
    steps: {loss: "if(step > if(attempt = 1, 11000, 13000), 'nan'::double, healthy)"}
  expect: [{severity: critical, step: 13100, latest_attempt: 2}]

a small rise in the first few lines of a run that goes on:
  given: {status: running, lines: 20, steps: {loss: '2.2 + greatest(step - 1400, 0) / 1400'}, validations: {}}
  expect: []

clipping that is already on:
  given: &nan
    steps: {loss: "if(step < 15000, healthy, 'nan'::double)"}
    settings: {clip_norm: 5}
    events: [{kind: save, step: [5000, 10000, 20000]}]
  expect: [{says: checkpoint of step 10000 with a lower learn-rate or a longer lr-warmup. Give}]

a single file that every save replaces:
  given: {<<: *nan, events: [{kind: save, step: [10000, 20000], text: Saving model to m.npz}]}
  expect: [{says: were overwritten}]

a checkpoint that was already ruined:
  given: {<<: *nan, validations: {loss: 'if(step = 10000, 19, healthy)'}}
  expect: [{says: checkpoint of step 5000}]

a checkpoint that holds the optimizer's settings:
  given: {<<: *nan, toolkit: opennmt-py}
  expect: [{says: 'with a lower learning_rate. Set reset_optim: keep_states'}]

only the newest checkpoint is kept:
  given: {<<: *nan, toolkit: eole, attempts: [{config: {training.keep_checkpoint: 1}}]}
  expect: [{says: 'were overwritten, deleted'}]

NaN in half precision:
  given: {<<: *nan, toolkit: opennmt-tf, settings: {precision: fp16}}
  expect: [{says: 'first suspect for a NaN after a calm curve: leave out --mixed_precision'}]
