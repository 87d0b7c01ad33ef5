# A sound Transformer config of each toolkit. A case in cases/ changes a few options of one.
marian:
  type: transformer
  train-sets: [train.de, train.en]
  valid-sets: [dev.de, dev.en]
  valid-metrics: [chrf, ce-mean-words]
  dim-vocabs: [32000, 32000]
  devices: [0, 1]
  sync-sgd: true
  mini-batch-fit: true
  mini-batch: 1000
  maxi-batch: 1000
  learn-rate: 0.0003
  lr-warmup: 16000
  lr-decay-inv-sqrt: 16000
opennmt-py:
  data.corpus.path_src: train.de
  data.corpus.path_tgt: train.en
  data.valid.path_src: dev.de
  data.valid.path_tgt: dev.en
  src_vocab: vocab.de
  tgt_vocab: vocab.en
  save_model: run/model
  encoder_type: transformer
  decoder_type: transformer
  hidden_size: 512
  word_vec_size: 512
  position_encoding: true
  world_size: 2
  gpu_ranks: [0, 1]
  batch_type: tokens
  batch_size: 4096
  accum_count: [4]
  optim: adam
  decay_method: noam
  learning_rate: 2
  warmup_steps: 8000
eole:
  data.corpus.path_src: train.de
  data.corpus.path_tgt: train.en
  data.valid.path_src: dev.de
  data.valid.path_tgt: dev.en
  src_vocab: vocab.de
  tgt_vocab: vocab.en
  model.architecture: transformer
  model.hidden_size: 512
  training.model_path: run/model
  training.gpu_ranks: [0]
  training.batch_type: tokens
  training.batch_size: 4096
  training.accum_count: [8]
  training.optim: adam
  training.decay_method: noam
  training.learning_rate: 2
  training.warmup_steps: 8000
opennmt-tf:
  auto_config: true
  model_type: Transformer
  reported.devices: 1
  data.train_features_file: train.de
  data.eval_features_file: dev.de
  model_dir: run
  data.train_labels_file: train.en
  data.eval_labels_file: dev.en
  data.source_vocabulary: vocab.de
  data.target_vocabulary: vocab.en
huggingface:
  per_device_train_batch_size: 16
  learning_rate: 0.00005
