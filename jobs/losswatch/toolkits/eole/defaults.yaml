# Default values, by the presets of OpenNMT-py's presets.sql. Under train_from, Eole takes every option that the config
# leaves out from the checkpoint, so only a run that builds its own model has defaults.
base:
  training.reset_optim: none
model:
  report_every: 50
  seed: -1
  model.encoder.layers: 2
  model.decoder.layers: 2
  model.decoder.hidden_size: 512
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
  training.compute_dtype: fp32
  training.optim: sgd
  training.learning_rate: 1
  training.decay_method: none
  training.learning_rate_decay: 0.5
  training.start_decay_steps: 50000
  training.decay_steps: 10000
  training.warmup_steps: 4000
  training.max_grad_norm: 5
