# Default values, by preset. `base` applies to every config file, and presets.sql says when the others do.
# Where two presets set one option, the later wins. Options that no setting or rule reads are left out.
base:
  report_every: 50
  seed: -1
  model_dtype: fp32
  batch_size: 64
  batch_type: sents
  normalization: sents
  accum_count: 1
  accum_steps: 0
  world_size: 1
  train_steps: 100000
  valid_steps: 10000
  save_checkpoint_steps: 5000
  early_stopping: 0
  label_smoothing: 0
  dropout: 0.3
  reset_optim: none
optimizer:
  optim: sgd
  learning_rate: 1
  decay_method: none
  learning_rate_decay: 0.5
  start_decay_steps: 50000
  decay_steps: 10000
  warmup_steps: 4000
  max_grad_norm: 5
model:
  decoder_type: rnn
  enc_layers: 2
  dec_layers: 2
  dec_hid_size: 500
  heads: 8
  transformer_ff: 2048
