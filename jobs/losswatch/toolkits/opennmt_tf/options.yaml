# Each shared setting with the options that give it. Of several, the first that has a value counts.
settings:
  batch_size: train.batch_size
  batch_unit: train.batch_type
  effective_batch: train.effective_batch_size
  accumulation: params.gradients_accum
  read_ahead: train.sample_buffer_size
  max_length: train.maximum_labels_length
  precision: mixed_precision
  optimizer: params.optimizer
  learning_rate: params.learning_rate
  schedule: params.decay_type
  warmup_steps: [params.decay_params.warmup_steps, params.decay_steps]
  decay_start: params.start_decay_steps
  decay_every: params.decay_step_duration
  clip_norm: [params.optimizer_params.clipnorm, params.clip_gradients]
  label_smoothing: params.label_smoothing
  dropout: params.dropout
  architecture: model_type
  width: params.decay_params.model_dim
  src_vocab: [data.source_vocabulary, data.source_words_vocabulary]
  tgt_vocab: [data.target_vocabulary, data.target_words_vocabulary]
  train_data: data.train_features_file
  valid_data: data.eval_features_file
  valid_targets: data.eval_labels_file
  valid_metrics: [eval.scorers, eval.external_evaluators]
  max_steps: [train.max_step, train.train_steps]
  valid_every: eval.steps
  save_every: train.save_checkpoints_steps
  report_every: train.save_summary_steps
  early_stopping: eval.early_stopping.steps
  early_stopping_on: eval.early_stopping.metric
  model_path: model_dir
  cost_type: params.average_loss_in_time
  # This one only tells generations apart.
  before_tf_2: [data.source_words_vocabulary, data.target_words_vocabulary, train.train_steps, eval.eval_delay]

# The settings that a log with no dump can confirm or refute, which is how a config file is matched to it.
confirmable: [model_path, report_every]
