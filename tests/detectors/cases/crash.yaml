out of memory:
  given:
    status: crashed
    attempts: [{ended_by: out_of_memory, end_text: "Error: CUDA error 2 'out of memory' - /src/device.cu:38: cudaMalloc"}]
    events: [{kind: save, step: 15000}]
  expect: [{severity: critical, step: 20000, line: 999, says: "from step 15000. The log says: Error: CUDA error 2 'out of memory' Lower workspace"}]

failed starts, then one that works:
  given:
    attempts:
      - &failed {first_step: null, last_step: null, ended_by: error, end_text: "Error: File 'a.en' does not exist"}
      - *failed
      - *failed
      - {}
  expect: [{severity: info, attempt: 1, latest_attempt: 3, occurrences: 3, says: missing file 3 times}]

a crash that a resume got past:
  given: {attempts: [{ended_by: error, end_text: Segmentation fault}, {resumed_from: 10000}]}
  expect: [{severity: warning, step: 10000, says: got past it}]

a chain of time-limited jobs:
  given: {attempts: [{ended_by: time_limit}, {resumed_from: 5000, ended_by: time_limit}, {resumed_from: 10000}]}
  expect: [{severity: info, steps: [5000, 10000]}]

a log that breaks off:
  given: {status: killed, attempts: [{planned_steps: 30000}]}
  expect: [{severity: warning, says: at step 20000 of 30000}]

a trial that was given up:
  given: {status: killed, lines: 5, attempts: [{planned_steps: 30000}]}
  expect: [{severity: info}]

a run that goes on:
  given: {status: running, attempts: [{planned_steps: 30000}]}
  expect: []

a kill that a resume got past needs no advice:
  given: {attempts: [{ended_by: signal}, {resumed_from: 10000}]}
  expect: [{severity: info, advice: null}]

a GPU error that a resume got past:
  given: {attempts: [{ended_by: error, end_text: CUDA error 77}, {resumed_from: 10000}]}
  expect: [{severity: warning, says: with nvidia-smi. If it recurs}]

a kill with nothing to resume from:
  given: {status: killed, attempts: [{ended_by: signal}]}
  expect: [{says: 'then start again.'}]

a kill after a save:
  given: {status: killed, attempts: [{ended_by: signal}], events: [{kind: save, step: 15000}]}
  expect: [{says: 'then resume.'}]

resumes that fail:
  given:
    status: crashed
    attempts: [{last_step: 20000}, {<<: *failed, resumed_from: 20000}, {<<: *failed, resumed_from: 20000}]
  expect: [{severity: critical, says: 'missing file twice, while starting from step 20000.'}]

an overfitting run that was stopped:
  given: {status: killed, attempts: [{planned_steps: 30000}], validations: {loss: 2 + abs(step - 8000) / 20000}}
  also: [overfitting]
  expect: [{severity: info, advice: null}]

a log of Marian with no planned end:
  given: {status: unknown}
  expect: [{severity: info}]

a lack of memory that was mended, in a run that has finished:
  given: &mended {attempts: [{ended_by: out_of_memory}, {resumed_from: 10000}]}
  expect: [{severity: info, advice: null}]

the same, in a run that goes on:
  given: {<<: *mended, status: running}
  expect: [{severity: warning}]

a run that was stopped long after its last gain:
  given: {status: killed, attempts: [{ended_by: signal}], validations: {loss: 'greatest(healthy, 2.5)'}}
  expect: [{severity: info, advice: null}]

an event file alone:
  given: {status: unknown, attempts: [{end_path: events.out.tfevents.1}]}
  expect: []

an error of a twin job, after the other one finished the run:
  given: {attempts: [{last_step: 20000}, {resumed_from: 10000, ended_by: error, end_text: Segmentation fault}]}
  expect: [{severity: warning}]

a log that stops, of a trainer that never announces its end:
  given: {toolkit: opennmt-py, status: unknown}
  expect: []
