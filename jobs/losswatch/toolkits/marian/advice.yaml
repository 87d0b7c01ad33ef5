# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
update_size: An update is set by <batch_words>, or under <batch_fit> by <workspace> and <accumulation>.
ignored_accumulation: <accumulation> counts only with <sync_mode> and <batch_fit>. Otherwise change <batch_words>.
data_order: "Shuffle the corpus before training, or set shuffle: data, so that every stretch of it looks alike."
go_back: Give its file as <checkpoint>, with a new path for <model_path>, since a resume takes the last save.
wider_precision: "remove --fp16, or set <precision>: [float32, float32]"
carried_patience: "Add valid-reset-stalled: true, or valid-reset-all: true if the validation set is new."
train_on: >-
  To train on, raise <max_steps>, after-epochs or <stop_after>, which count from the model's first update. If early
  stopping ended the first training, add valid-reset-stalled: true.
