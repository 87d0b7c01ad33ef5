-- What `check` says of the batch beyond its arithmetic, which <batch> stands for.
select
    run_id,
    attempt,
    if(
        coalesce(o['batch_size'], '0') = '0' and batch_size is null,
        concat(
            'The batch size is tuned when training starts',
            format(', and accumulated to at least {:,} {} an update', option_count(o['effective_batch']), batch_unit)
        ),
        format(
            '<batch>, where {} = ceil(effective_batch_size {} / ({} x {}))',
            accumulation, option_count(o['effective_batch']), batch_size, devices
        )
    ) as remark
from checked_attempts
where toolkit = 'opennmt-tf'
