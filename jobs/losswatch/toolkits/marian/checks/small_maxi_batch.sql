-- Marian reads `mini-batch` x `maxi-batch` sentences ahead, and they are too few to fill one update.
with pools as (
    select
        *,
        option_count(o['batch_size'])::hugeint * option_count(o['read_ahead']) as pool,
        coalesce(
            batch_size,
            option_count(o['reported.typical_batch']),
            getvariable('config.usual_batch_tokens')::double * devices * accumulation
        ) / getvariable('config.tokens_per_sentence') as needed
    from checked_attempts
    where toolkit = 'marian' and (batch_fitted or batch_unit = 'tokens')
)

select
    run_id,
    attempt,
    'warning' as severity,
    name['read_ahead'] as key,
    format(
        'Marian reads only {:,} sentences ahead (mini-batch x maxi-batch), and an update needs about {:,}, '
        || 'so batches come out short.',
        pool, needed::hugeint
    ) as summary,
    '<edits>. Here the product of the two sizes only the read-ahead.' as advice,
    'mini-batch: 1000, maxi-batch: 1000' as edits
from pools
where pool < needed
