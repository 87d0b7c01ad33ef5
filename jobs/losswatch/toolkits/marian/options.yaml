# Each shared setting with the options that give it. Of several, the first that has a value counts.
settings:
  batch_size: mini-batch
  batch_words: mini-batch-words
  batch_words_ref: mini-batch-words-ref
  batch_fit: [mini-batch-fit, dynamic-batching]
  batch_warmup: mini-batch-warmup
  accumulation: [optimizer-delay, tau]
  read_ahead: maxi-batch
  workspace: workspace
  max_length: max-length
  devices: num-devices
  device_list: devices
  cpu_threads: cpu-threads
  sync_mode: sync-sgd
  precision: precision
  cost_scaling: cost-scaling
  optimizer: optimizer
  learning_rate: learn-rate
  schedule: lr-decay-inv-sqrt
  warmup_steps: lr-warmup
  decay_factor: lr-decay
  decay_start: lr-decay-start
  decay_every: lr-decay-freq
  clip_norm: clip-norm
  label_smoothing: label-smoothing
  dropout: transformer-dropout
  rnn_dropout: dropout-rnn
  architecture: type
  layers: enc-depth
  decoder_layers: dec-depth
  width: dim-emb
  rnn_width: dim-rnn
  heads: transformer-heads
  ffn_width: transformer-dim-ffn
  src_vocab_size: dim-vocabs
  tgt_vocab_size: dim-vocabs
  src_vocab: vocabs
  tgt_vocab: vocabs
  train_data: train-sets
  valid_data: valid-sets
  valid_metrics: valid-metrics
  valid_script: valid-script-path
  max_steps: after-batches
  stop_after: after
  valid_every: valid-freq
  save_every: save-freq
  report_every: disp-freq
  early_stopping: early-stopping
  early_stopping_on: early-stopping-on
  seed: seed
  model_path: model
  checkpoint: pretrained-model
  reset_optimizer: no-optimizer-reload
  workers: data-threads
  log_file: log
  cost_type: cost-type
  label_counts: disp-label-counts
  # This one only tells generations apart.
  since_marian_1_11: gradient-norm-average-window

# The settings that a log with no dump can confirm or refute, which is how a config file is matched to it.
confirmable: [model_path, log_file, report_every]

# Globs of the options whose topic their name does not tell. A change to an `unlisted` one is not worth listing.
topics:
  batch: [optimizer-delay, tau, workspace, dynamic-batching]
  devices: [sharding, no-nccl]
  other: [train-embedder*, transformer-guided*]
  unlisted:
    [dim-vocabs, tempdir, dump-config, build-info, authors, cite, relative-paths, interpolate-env-vars, valid-log,
     log-time-zone, valid-translation-output, data-threads]
