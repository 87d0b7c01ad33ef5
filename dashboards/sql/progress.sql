-- What charts use of `along_axis`, which is a file of axes/. The columns after `pause` are the curves.
select
    attempt, step, superseded, along, slope, pause,
    loss, tokens_per_update, sentences_per_update, micro_batch_tokens, lr, tgt_tok_s, src_tok_s, grad_norm, accuracy
from along_axis
