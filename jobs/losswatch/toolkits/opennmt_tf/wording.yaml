# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
sentence_unit: examples
noam: NoamDecay
adam: Adam
vocabulary_builder: onmt-build-vocab
printed_rates: The log's rates are source and target tokens per second, and `tokens/s` is their sum
add_validation: Set data.eval_features_file and data.eval_labels_file, and train with --with_eval.
larger_update: "train.effective_batch_size: <size>"
align_vocabulary: build it with onmt-build-vocab --size_multiple 8.
