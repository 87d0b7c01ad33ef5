# Default values, by the presets of presets.sql. The optimizer is an AdamW in every version.
arguments:
  gradient_accumulation_steps: 1
  optim: adamw
  learning_rate: 0.00005
  lr_scheduler_type: linear
  warmup_steps: 0
  max_grad_norm: 1
  label_smoothing_factor: 0
  fp16: false
  logging_strategy: steps
  logging_steps: 500
  save_strategy: steps
  save_steps: 500
  seed: 42
