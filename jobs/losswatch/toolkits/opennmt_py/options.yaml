# Each shared setting with the options that give it. Of several, the first that has a value counts.
settings:
  batch_size: batch_size
  batch_unit: batch_type
  accumulation: accum_count
  accumulation_steps: accum_steps
  read_ahead: bucket_size
  max_length: tgt_seq_length
  devices: world_size
  device_list: [gpu_ranks, gpuid, gpus]
  master: master_ip
  sync_mode: parallel_mode
  precision: model_dtype
  optimizer: optim
  learning_rate: learning_rate
  schedule: decay_method
  warmup_steps: warmup_steps
  decay_factor: learning_rate_decay
  decay_start: start_decay_steps
  decay_every: decay_steps
  clip_norm: max_grad_norm
  label_smoothing: label_smoothing
  dropout: dropout
  architecture: decoder_type
  layers: [layers, enc_layers]
  decoder_layers: [layers, dec_layers]
  width: [hidden_size, rnn_size, dec_hid_size, dec_rnn_size]
  heads: heads
  ffn_width: transformer_ff
  src_vocab_size: src_vocab_size
  tgt_vocab_size: tgt_vocab_size
  src_vocab: src_vocab
  tgt_vocab: tgt_vocab
  train_data: data
  valid_data: [data.valid.path_src, data.valid.path_txt]
  valid_targets: data.valid.path_tgt
  valid_metrics: valid_metrics
  max_steps: train_steps
  valid_every: valid_steps
  save_every: save_checkpoint_steps
  report_every: report_every
  early_stopping: early_stopping
  early_stopping_on: early_stopping_criteria
  seed: seed
  model_path: save_model
  checkpoint: train_from
  reset_optimizer: reset_optim
  adapters: lora_layers
  workers: num_workers
  log_file: log_file
  cost_type: normalization

# The settings that a log with no dump can confirm or refute, which is how a config file is matched to it.
confirmable:
  [model_path, checkpoint, log_file, max_steps, valid_every, report_every, batch_size, batch_unit, accumulation, devices]

# Globs of the options whose topic their name does not tell. A change to an `unlisted` one is not worth listing.
topics:
  data: ["*onmttok*"]
  unlisted: [exp, exp_host, save_data, dump_preds]
