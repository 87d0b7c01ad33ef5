-- A target vocabulary whose size is not a multiple of 8 under mixed precision. Always `info`.
select
    run_id,
    attempt,
    'info' as severity,
    if(sets_vocabulary_size, name['tgt_vocab_size'], name['tgt_vocab']) as key,
    format(
        'The target vocabulary has {:,} entries, not a multiple of 8, which slows the output layer in {}.',
        tgt_vocab_size, precision
    ) as summary,
    'For the next model, ' || replace(
        coalesce(words['align_vocabulary'], 'build one of <size> entries.'),
        '<size>', (tgt_vocab_size // 8 * 8)::varchar
    ) as advice
from checked_attempts
where precision in ('fp16', 'bf16') and tgt_vocab_size % 8 != 0 and not tunes_any_model
