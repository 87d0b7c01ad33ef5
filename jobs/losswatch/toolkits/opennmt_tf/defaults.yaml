# Default values, by the presets of presets.sql. Where two presets set one option, the later wins.
always:
  train.save_summary_steps: 100
version 2:
  train.save_checkpoints_steps: 5000
  eval.steps: 5000
fallback:
  train.batch_type: examples
  params.label_smoothing: 0
auto_config:
  train.sample_buffer_size: -1
  train.max_step: 500000
transformer:
  train.batch_size: 3072
  train.batch_type: tokens
  train.effective_batch_size: 25000
  train.maximum_features_length: 100
  train.maximum_labels_length: 100
  params.optimizer: LazyAdam
  params.learning_rate: 2
  params.decay_type: NoamDecay
  params.label_smoothing: 0.1
  params.average_loss_in_time: true
rnn:
  train.batch_size: 64
  train.maximum_features_length: 80
  train.maximum_labels_length: 80
  params.optimizer: Adam
  params.learning_rate: 0.0002
scalingnmt:
  train.batch_size: 0
  train.effective_batch_size: 458752
  train.maximum_features_length: 175
  train.maximum_labels_length: 175
  params.optimizer: Adam
  params.learning_rate: 0.001
  params.decay_type: InvSqrtDecay
scalingnmtenfr:
  train.effective_batch_size: 655360
  params.learning_rate: 0.0007
listenattendspell:
  train.batch_size: 32
  train.maximum_features_length: 2450
  train.maximum_labels_length: 330
  params.optimizer: SGD
  params.learning_rate: 0.2
lstmcnncrftagger:
  train.batch_size: 32
  params.optimizer: Adam
  params.learning_rate: 0.001
gpt2small:
  train.batch_size: 64
  train.maximum_features_length: 512
  params.optimizer: Adam
  params.learning_rate: 0.00025
  params.decay_type: CosineAnnealing
  params.average_loss_in_time: true
decay of width 512:
  params.decay_params.model_dim: 512
  params.decay_params.warmup_steps: 8000
decay of width 1024:
  params.decay_params.model_dim: 1024
  params.decay_params.warmup_steps: 8000
decay of width 64:
  params.decay_params.model_dim: 64
  params.decay_params.warmup_steps: 8000
decay of scalingnmt:
  params.decay_params.warmup_steps: 4000
  params.decay_params.initial_learning_rate: "1e-07"
decay of gpt2small:
  params.decay_params.max_step: 1000000
  params.decay_params.warmup_steps: 2000
