-- One row per attempt, with the arithmetic behind its nominal batch as a sentence.
-- materialized: view
with parts as (
    select
        *,
        counted(devices, 'device') as on_devices,
        counted(batch_size, rtrim(batch_unit, 's')) as batch,
        counted(nominal_batch, rtrim(batch_unit, 's')) || ' an update' as total,
        format('{} x {} accumulated x {} = {}', batch, accumulation, on_devices, total) as product,
        option_count(o['effective_batch']) as wanted
    from checked_attempts
)

select
    run_id,
    attempt,
    batch_key as key,
    case
        when toolkit = 'opennmt-tf' and coalesce(o['batch_size'], '0') = '0' and batch_size is null then
            'The batch size is tuned when training starts'
            || coalesce(format(', and accumulated to at least {:,} {} an update', wanted, batch_unit), '')
        when wanted is not null then format(
            '{}, where {} = ceil(effective_batch_size {} / ({} x {}))',
            product, accumulation, wanted, batch_size, devices
        )
        when o['sync_mode'] = 'tensor_parallel' then
            format(
                '{} x {} accumulated = {}, shared by {} under tensor_parallel', batch, accumulation, total, on_devices
            )
        when toolkit != 'marian' and len(list_distinct(option_items(o['accumulation']))) > 1 then
            format('{} at first; accumulation is {} from steps {}', product, o['accumulation'], o['accumulation_steps'])
        when toolkit != 'marian' then product
        when o['batch_warmup'] != '0' then
            format(
                'The batch grows over mini-batch-warmup {} to {}', o['batch_warmup'], coalesce(total, 'its full size')
            )
        when batch_fitted then format(
            'What fits in the workspace{} x {} delay{}. The log will give the figure',
            coalesce(' of ' || option_count(o['workspace']) || ' MB', ''),
            accumulation,
            if(sync_mode = 'asynchronous', '', ' x ' || on_devices)
        )
        when sync_mode = 'asynchronous' then
            format('{} x {} delay = {}, from each of {} alone', batch, accumulation, total, on_devices)
        else format('{} {} = {}, split over {} x {} delay', batch_key, batch_size, total, on_devices, accumulation)
    end || '.' as arithmetic
from parts
