-- What `check` says of the batch beyond its arithmetic, which <batch> stands for.
select
    run_id,
    attempt,
    case
        when o['batch_warmup'] != '0' then format(
            'The batch grows over mini-batch-warmup {} to {}',
            o['batch_warmup'], coalesce(update_in_words(nominal_batch, batch_unit), 'its full size')
        )
        when batch_fitted then concat(
            '<batch>. The ', 'workspace is ' || option_count(o['workspace']) || ' MB, and the ',
            'log will give the figure'
        )
        when sync_mode != 'asynchronous' then format('{} {} = <batch>', batch_key, batch_size)
    end as remark
from checked_attempts
where toolkit = 'marian'
