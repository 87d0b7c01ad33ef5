# Advice in this toolkit's own terms, by topic. A detector has general advice for each topic that is left out.
# <setting> stands for the option that options.yaml gives for that setting.
update_size: An update is set by <batch_words>, or under <batch_fit> by <workspace> and <accumulation>.
out_of_memory: Lower <workspace> or <max_length>, and check that no other job is on the GPU.
ignored_accumulation: <accumulation> counts only with <sync_mode> and <batch_fit>. Otherwise change <batch_words>.
data_order: "Shuffle the corpus before training, or set shuffle: data, so that every stretch of it looks alike."
