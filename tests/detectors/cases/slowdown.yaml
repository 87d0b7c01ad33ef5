half the speed for a while:
  given: {steps: {tgt_tok_s: 'if(step between 10200 and 15000, 4000, 8000)', seconds: 'if(step between 10200 and 15000, 120, 60)'}}
  expect: [{severity: warning, step: 10100, end_step: 15000, line: 102, says: 'Speed falls 50% (8,000 -> 4,000 tokens/s)'}]

after a restart:
  given: {attempts: [{}, {resumed_from: 10000}], steps: {tgt_tok_s: 'if(attempt = 2, 4000, 8000)', seconds: 60 * attempt}}
  expect: [{severity: warning, end_step: null, likely_cause: restart}]

after a move to another host:
  given:
    attempts: [{host: new1}, {resumed_from: 10000, host: old1}]
    steps: {tgt_tok_s: 'if(attempt = 2, 4000, 8000)', seconds: 60 * attempt}
  expect: [{severity: warning, says: It came with a move to old1.}]

a second fall that is far deeper:
  given:
    steps:
      tgt_tok_s: case when step between 6200 and 9000 then 4000 when step > 15000 then 1000 else 8000 end
      seconds: case when step between 6200 and 9000 then 120 when step > 15000 then 480 else 60 end
  expect: [{severity: warning, says: 'and again at step 15000, at worst to 1,000.'}]

on fewer devices:
  given:
    attempts: [{config: {devices: '[0, 1]'}}, {resumed_from: 10000, config: {devices: '0'}}]
    steps: {tgt_tok_s: 'if(attempt = 2, 4000, 8000)', seconds: 60 * attempt}
  expect: [{severity: info, likely_cause: devices}]

where every window holds a save:
  given: {steps: {tgt_tok_s: 'if(step > 10000, 4000, 8000)', pause: "'save'"}}
  expect: [{severity: warning, step: 10000}]

windows that hold a validation:
  given: {steps: {tgt_tok_s: 'if(step % 1000 = 100, 300, 8000)', pause: "if(step % 1000 = 100, 'validation', null)"}}
  expect: []

a speed that sinks gradually:
  given: {steps: {tgt_tok_s: 8000 - step / 5, seconds: 60 * 8000 / (8000 - step / 5)}}
  expect: [{severity: warning, step: 100, end_step: null, says: sinks gradually by 46%}]

a speed that sinks with the batch:
  given: {steps: {tgt_tok_s: 8000 - step / 5, tokens_per_update: 5000 - step / 8}}
  expect: []

one slight fall is no gradual one:
  given: {steps: {tgt_tok_s: 'if(step > 11000, 5700, 8000)'}}
  expect: []

a fall that cost seconds:
  given: {steps: {tgt_tok_s: 'if(step > 10000, 4000, 8000)', seconds: '0.1'}}
  expect: []
