# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
ignored_rate: >-
  Set <reset_optimizer>: keep_states. Without it the rate comes from the checkpoint. From Eole 0.5.0 it also starts the
  step count and the schedule anew.
go_back: >-
  Set <reset_optimizer>: keep_states beside <checkpoint>, or the rate, the warm-up and <clip_norm> come from the
  checkpoint. From Eole 0.5.0 that also starts the step count and the schedule anew.
wider_precision: "set <precision>: bf16 or fp32"
early_stopping: set <early_stopping>, unless your Eole is 0.4.4 to 0.5.3, which crash on it
