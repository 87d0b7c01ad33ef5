-- A target vocabulary whose size is not a multiple of 8 under mixed precision. Always `info`.
select
    run_id,
    attempt,
    'info' as severity,
    if(toolkit = 'marian', name['tgt_vocab_size'], name['tgt_vocab']) as key,
    format(
        'The target vocabulary has {:,} entries, not a multiple of 8, which slows the output layer in {}.',
        tgt_vocab_size, precision
    ) as summary,
    case toolkit
        when 'marian' then format('For the next model, set dim-vocabs to {}.', tgt_vocab_size // 8 * 8)
        when 'opennmt-tf' then 'For the next model, build it with onmt-build-vocab --size_multiple 8.'
        else 'For the next model, set vocab_size_multiple: 8.'
    end as advice
from checked_attempts
where precision in ('fp16', 'bf16') and tgt_vocab_size % 8 != 0
