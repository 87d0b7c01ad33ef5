# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
ignored_rate: "Set <reset_optimizer>: keep_states. Without it the rate comes from the checkpoint."
