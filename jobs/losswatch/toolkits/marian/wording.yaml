# Its own words, for the shared config rules and for `explain`. toolkits/wording.yaml describes each entry.
vocabulary_builder: marian-vocab
accumulated: delay
fitted_batch: What fits in the workspace
printed_rates: "`words/s` counts target tokens from Marian 1.5, and source tokens before that"
sentences_meant: "mini-batch-words: null, mini-batch-fit: true, mini-batch: 1000, maxi-batch: 1000"
tokens_meant: "mini-batch-words: <size>, mini-batch: 1000"
larger_update: >-
  mini-batch-words: null, mini-batch-fit: true, sync-sgd: true, mini-batch: 1000, maxi-batch: 1000
transformer_optimizer: "optimizer: adam, learn-rate: 0.0003, lr-warmup: 16000, lr-decay-inv-sqrt: 16000"
add_warmup: "lr-warmup: 16000, lr-decay-inv-sqrt: 16000"
align_vocabulary: set dim-vocabs to <size>.
