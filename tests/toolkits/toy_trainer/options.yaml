settings:
  batch_size: per_device
  batch_unit: counted_in
  accumulation: gather
  devices: cards
  optimizer: stepper
  learning_rate: stride
  max_steps: last_tick
  report_every: tell_every
  model_path: shelf
  train_data: lessons
  valid_data: exam
confirmable: [max_steps, report_every]
topics:
  batch: [per_device, gather]
  unlisted: [shelf]
