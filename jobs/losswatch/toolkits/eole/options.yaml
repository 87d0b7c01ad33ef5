# Each shared setting with the options that give it. Of several, the first that has a value counts.
settings:
  batch_size: training.batch_size
  batch_unit: training.batch_type
  accumulation: training.accum_count
  accumulation_steps: training.accum_steps
  read_ahead: training.bucket_size
  max_length: transforms_configs.filtertoolong.tgt_seq_length
  devices: training.world_size
  device_list: [training.gpu_ranks, training.gpuid, training.gpus]
  master: training.master_ip
  sync_mode: training.parallel_mode
  precision: [training.compute_dtype, training.model_dtype]
  optimizer: training.optim
  learning_rate: training.learning_rate
  schedule: training.decay_method
  warmup_steps: training.warmup_steps
  decay_factor: training.learning_rate_decay
  decay_start: training.start_decay_steps
  decay_every: training.decay_steps
  clip_norm: training.max_grad_norm
  label_smoothing: training.label_smoothing
  dropout: training.dropout
  architecture: [model.architecture, model.decoder.decoder_type]
  layers: [model.layers, model.encoder.layers]
  decoder_layers: [model.layers, model.decoder.layers]
  width: [model.hidden_size, model.decoder.hidden_size]
  heads: [model.heads, model.decoder.heads]
  ffn_width: [model.transformer_ff, model.decoder.transformer_ff]
  src_vocab_size: src_vocab_size
  tgt_vocab_size: tgt_vocab_size
  src_vocab: src_vocab
  tgt_vocab: tgt_vocab
  train_data: data
  valid_data: [data.valid.path_src, data.valid.path_txt]
  valid_targets: data.valid.path_tgt
  valid_metrics: valid_metrics
  max_steps: training.train_steps
  valid_every: training.valid_steps
  save_every: training.save_checkpoint_steps
  report_every: report_every
  early_stopping: training.early_stopping
  early_stopping_on: training.early_stopping_criteria
  seed: seed
  model_path: training.model_path
  checkpoint: training.train_from
  reset_optimizer: training.reset_optim
  adapters: training.lora_layers
  workers: training.num_workers
  log_file: log_file
  cost_type: training.normalization

# The settings that a log with no dump can confirm or refute, which is how a config file is matched to it.
confirmable:
  [model_path, checkpoint, log_file, max_steps, valid_every, report_every, batch_size, batch_unit, accumulation, devices]

# Globs of the options whose topic their name does not tell. A change to an `unlisted` one is not worth listing.
topics:
  data: ["*onmttok*"]
  unlisted: [exp, exp_host, save_data, dump_preds]
