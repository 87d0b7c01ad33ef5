# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
sentence_unit: sents
noam: noam
vocabulary_builder: onmt_build_vocab -n_sample -1
printed_rates: The two figures in `a/b tok/s` are source and target tokens per second
micro_batch: "`bsz`"
loss_generations: before 3.0, 3.x
loss_generations_differ: >-
  OpenNMT-py versions differ ({}), and from 3.0.3 it reports smoothed cross-entropy in place of KL divergence.
add_validation: Add a corpus named valid under data, with a few thousand held-out sentences.
larger_update: "accum_count: [<accumulation>], accum_steps: [0]"
align_vocabulary: "set vocab_size_multiple: 8."
