# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
vocabulary_builder: marian-vocab
accumulated: delay
fitted_batch: What fits in the workspace
printed_rates: "`words/s` counts target tokens from Marian 1.5, and source tokens before that"
sentences_meant: "Remove mini-batch-words and set mini-batch-fit: true, or use mini-batch for sentences."
tokens_meant: "For tokens, set mini-batch-words: <size> instead."
larger_update: "Set mini-batch-fit: true and sync-sgd: true, then raise workspace or optimizer-delay."
transformer_optimizer: "Set optimizer: adam, learn-rate: 0.0003, lr-warmup: 16000 and lr-decay-inv-sqrt: 16000."
add_warmup: "Set lr-warmup: 16000 and lr-decay-inv-sqrt: 16000."
align_vocabulary: set dim-vocabs to <size>.
