# Default values, by preset. `base` applies to every config file, and presets.sql says when the others do.
# Where two presets set one option, the later wins. Options that no setting or rule reads are left out.
base:
  mini-batch: 64
  mini-batch-words: 0
  mini-batch-fit: false
  mini-batch-warmup: 0
  maxi-batch: 100
  max-length: 50
  optimizer-delay: 1
  devices: 0
  cpu-threads: 0
  sync-sgd: false
  precision: [float32, float32]
  optimizer: adam
  learn-rate: 0.0001
  lr-warmup: 0
  lr-decay-inv-sqrt: 0
  lr-decay: 0
  clip-norm: 1
  label-smoothing: 0
  type: amun
  transformer-dropout: 0
  dropout-rnn: 0
  enc-depth: 1
  dec-depth: 1
  dim-emb: 512
  dim-rnn: 1024
  transformer-heads: 8
  transformer-dim-ffn: 2048
  valid-metrics: cross-entropy
  valid-freq: 10000
  save-freq: 10000
  disp-freq: 1000
  early-stopping: 10
  early-stopping-on: first
  after-batches: 0
  seed: 0
fp16:
  precision: [float16, float32]
  cost-scaling: [8, 10000, 1, 8]
recipe:
  learn-rate: 0.0003
  cost-type: ce-mean-words
  lr-decay-inv-sqrt: 16000
  label-smoothing: 0.1
  clip-norm: 0
  sync-sgd: true
  exponential-smoothing: 0.0001
  mini-batch-fit: true
  mini-batch: 1000
  maxi-batch: 1000
best-deep:
  type: s2s
  enc-depth: 4
  dec-depth: 4
transformer:
  type: transformer
  enc-depth: 6
  dec-depth: 6
  dim-emb: 512
  transformer-dim-ffn: 2048
  transformer-heads: 8
  tied-embeddings-all: true
  transformer-dropout: 0.1
  lr-warmup: 16000
  max-length: 100
  workspace: 9500
transformer-big:
  dim-emb: 1024
  transformer-dim-ffn: 4096
  transformer-heads: 16
  learn-rate: 0.0002
  lr-warmup: 8000
  lr-decay-inv-sqrt: 8000
  workspace: 13000
