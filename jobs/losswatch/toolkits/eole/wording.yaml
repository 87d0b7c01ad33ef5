# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
vocabulary_builder: eole build_vocab
loss_generations: null
larger_update: "Set training.accum_count: [<accumulation>], which needs no more memory."
