-- Marian reads `mini-batch` x `maxi-batch` sentences ahead, and they are too few to fill one update.
-- toolkits: marian
with typical as (
    select run_id, attempt, option_count(value) as typical_batch
    from config
    where key = 'reported.typical_batch'
),

pools as (
    select
        checked_attempts.*,
        option_count(o['batch_size'])::double as unit,
        unit * option_count(o['read_ahead']) as pool,
        coalesce(batch_size, typical_batch, getvariable('config.usual_batch_tokens')::double * devices * accumulation)
            / getvariable('config.tokens_per_sentence') as needed
    from checked_attempts
    left join typical using (run_id, attempt)
    where toolkit = 'marian' and (batch_fitted or batch_unit = 'tokens')
)

select
    run_id,
    attempt,
    'warning' as severity,
    name['read_ahead'] as key,
    format(
        'Marian reads only {:,} sentences ahead (mini-batch x maxi-batch), and an update needs about {:,}, so batches come out short.',
        pool::hugeint, needed::hugeint
    ) as summary,
    'Set mini-batch: 1000 and maxi-batch: 1000. Here they size only the read-ahead.' as advice
from pools
where pool < needed
