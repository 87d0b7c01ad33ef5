# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
ignored_rate: "Set <reset_optimizer>: keep_states. Without it the rate comes from the checkpoint."
go_back: "Set <reset_optimizer>: keep_states beside <checkpoint>, or the rate, the warm-up and <clip_norm> come from the checkpoint."
wider_precision: "set <precision>: fp32"
train_on: "To train on, raise <max_steps> above the checkpoint's step, or set <reset_optimizer>: all to count from 0."
