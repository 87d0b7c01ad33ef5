validation turns up:
  given: {validations: {loss: 2 + abs(step - 8000) / 20000}}
  expect: [{severity: warning, step: 8000, before: 2, after: 2.6, says: nearest to step 8000}]

a little, while BLEU still rises:
  given:
    validations: {loss: 2 + abs(step - 8000) / 100000, bleu: step / 1000}
    best_metric: bleu
    best_value: 20
    best_step: 20000
  expect: [{severity: info, says: bleu still rose}]

known by heart at the only validation, with a small vocabulary:
  given: {lines: 15, settings: {tgt_vocab_size: 120}, steps: {loss: 10 / step}, validations: {loss: '4.5'}}
  expect: [{severity: warning, says: by heart. Next time}]

one bad validation:
  given: {validations: {loss: 'healthy * if(step = 20000, 1.08, 1)'}}
  expect: []

with a training loss that cannot fall, and early stopping already set:
  given: {settings: {early_stopping: 20}, steps: {loss: '0'}, validations: {loss: 2 + abs(step - 8000) / 20000}}
  expect: [{says: stayed at 0. Use the checkpoint nearest to step 8000. Next time add data or raise transformer-dropout.}]

early stopping has handled it, with BLEU intact:
  given: &handled
    status: stopped_early
    validations: {loss: 2 + abs(step - 8000) / 20000, bleu: 30 - abs(step - 9000) / 10000}
    best_metric: bleu
    best_value: 30
    best_step: 9000
  expect: [{severity: info, says: 'held: its best is 30, at step 9000, and its last 28.9. Use the checkpoint nearest to step 9000'}]

BLEU fell too:
  given: {<<: *handled, validations: {loss: 2 + abs(step - 8000) / 20000, bleu: 30 - abs(step - 9000) / 1000}}
  expect: [{severity: warning, says: fell too}]

a small rise in a run that goes on:
  given: {status: running, validations: {loss: 2 + abs(step - 8000) / 150000}}
  expect: [{severity: info}]

scores that are ahead of the progress lines:
  given: {status: running, steps: {loss: 'if(step < 6000, healthy, null)'}, validations: {loss: 7 - step / 3500}, settings: {tgt_vocab_size: 120}, lines: 90}
  expect: []

a rise that begins at a restart:
  given:
    status: stopped_early
    attempts: [{config: {mini-batch: 64}}, {resumed_from: 10000, config: {mini-batch: 16}}]
    validations: {loss: '2 * exp(abs(step - 10000) / 50000)'}
  expect: [{step: 10000}]

known by heart under label smoothing, while validation loss wanders:
  given: {settings: {tgt_vocab_size: 120}, steps: {loss: healthy - 1.3}, validations: {loss: 4.2 - step / 1e5}}
  expect: [{severity: warning, says: by heart}]

training loss rises a little too, in a run that goes on:
  given:
    status: running
    steps: {loss: 'greatest(healthy, 2.5 + step / 300000)'}
    validations: {loss: 2 + abs(step - 8000) / 20000}
  expect: [{severity: info}]

the best checkpoint has been replaced:
  given:
    validations: {loss: 2 + abs(step - 8000) / 20000}
    events: [{kind: save, step: [8000, 20000], text: Saving model to m.npz}]
  expect: [{says: nearest to step 8000 has been overwritten}]
