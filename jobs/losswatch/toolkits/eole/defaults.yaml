# Default values, by the presets of OpenNMT-py's presets.sql.
base:
  report_every: 50
  seed: -1
  training.batch_size: 64
  training.batch_type: sents
  training.normalization: sents
  training.accum_count: 1
  training.accum_steps: 0
  training.world_size: 1
  training.train_steps: 100000
  training.valid_steps: 10000
  training.save_checkpoint_steps: 5000
  training.early_stopping: 0
  training.label_smoothing: 0
  training.dropout: 0.3
  training.reset_optim: none
  training.compute_dtype: fp32
optimizer:
  training.optim: sgd
  training.learning_rate: 1
  training.decay_method: none
  training.learning_rate_decay: 0.5
  training.start_decay_steps: 50000
  training.decay_steps: 10000
  training.warmup_steps: 4000
  training.max_grad_norm: 5
