# Each shared setting with the options that give it. Of several, the first that has a value counts.
# The Trainer's arguments and the keys of its model's config.json stand side by side.
settings:
  batch_size: per_device_train_batch_size
  accumulation: gradient_accumulation_steps
  max_length: max_target_length
  device_list: CUDA_VISIBLE_DEVICES
  cpu: [use_cpu, no_cuda]
  precision: bf16
  fp16: fp16
  optimizer: optim
  learning_rate: learning_rate
  schedule: lr_scheduler_type
  decay_factor: lr_scheduler_type
  decay_start: warmup_steps
  decay_every: max_steps
  warmup_steps: warmup_steps
  warmup_share: warmup_ratio
  clip_norm: max_grad_norm
  label_smoothing: label_smoothing_factor
  dropout: [dropout, dropout_rate, hidden_dropout_prob, resid_pdrop]
  architecture: model_type
  model_class: architectures
  layers: [encoder_layers, num_layers, num_hidden_layers, n_layer, n_layers]
  decoder_layers: [decoder_layers, num_decoder_layers]
  width: [d_model, hidden_size, n_embd, dim]
  heads: [encoder_attention_heads, num_heads, num_attention_heads, n_head, n_heads]
  ffn_width: [encoder_ffn_dim, d_ff, intermediate_size]
  src_vocab_size: [src_vocab_size, vocab_size]
  tgt_vocab_size: [decoder_vocab_size, tgt_vocab_size, vocab_size]
  train_data: train_dataset
  valid_data: eval_dataset
  max_steps: max_steps
  valid_strategy: [eval_strategy, evaluation_strategy]
  valid_every: eval_steps
  save_strategy: save_strategy
  save_every: save_steps
  report_strategy: logging_strategy
  report_every: logging_steps
  early_stopping: early_stopping_patience
  best_by: metric_for_best_model
  seed: seed
  model_path: output_dir
  checkpoint: resume_from_checkpoint
  workers: dataloader_num_workers

# The settings that a log with no dump can confirm or refute, which is how a config file is matched to it.
confirmable: [model_path]

# Globs of the options whose topic their name does not tell. A change to an `unlisted` one is not worth listing.
topics:
  batch: [reported.epochs_per_update]
  precision: [bf16, tf32]
  other: [per_device_eval_batch_size, "eval_*", num_train_epochs, max_steps]
  learning_rate: [warmup_ratio]
  unlisted:
    [logging_dir, run_name, output_dir, resume_from_checkpoint, overwrite_output_dir, transformers_version,
     architectures, dtype, torch_dtype, reported.first_batch_size, reported.best_by, reported.ignored_batch_size,
     reported.steps_per_epoch]
