# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
vocabulary_builder: eole build_vocab
loss_generations: null
larger_update: "training.accum_count: [<accumulation>], training.accum_steps: [0]"
