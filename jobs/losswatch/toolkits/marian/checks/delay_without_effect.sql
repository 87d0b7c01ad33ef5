-- `optimizer-delay` with a fixed batch, which it splits and does not enlarge, or in a graph group that ignores it.
-- It is `info` where the batch is large enough to be split on purpose.
with delayed as (
    select
        *,
        option_count(o['accumulation']) as delay,
        nominal_batch::double * tokens_per_unit >= getvariable('config.usual_update_tokens') / 2 as large
    from checked_attempts
    where toolkit = 'marian' and sync_mode != 'asynchronous'
)

select
    run_id,
    attempt,
    if(accumulation > 1 and large, 'info', 'warning') as severity,
    name['accumulation'] as key,
    if(
        accumulation = 1,
        format(
            '{} {} is ignored: this version of Marian does not accumulate in {} training.',
            key, delay, replace(sync_mode, '_', '-')
        ),
        format(
            '{} {} does not enlarge the update: it only splits the same {:,} {} into smaller pieces.',
            key, delay, batch_size, batch_unit
        )
    ) as summary,
    if(
        accumulation = 1,
        '<edits>, with Marian 1.7 or later.',
        format('To accumulate {} full batches, <edits>. Or remove {}.', delay, key)
    ) as advice,
    -- Under mini-batch-fit, mini-batch sizes only the read-ahead.
    if(
        accumulation = 1,
        'sync-sgd: true',
        if(o['batch_words'] != '0', 'mini-batch-words: null, ', '')
            || 'mini-batch-fit: true, mini-batch: 1000, maxi-batch: 1000'
    ) as edits
from delayed
where delay > 1 and (accumulation = 1 or (batch_size is not null and coalesce(o['batch_warmup'], '0') = '0'))
