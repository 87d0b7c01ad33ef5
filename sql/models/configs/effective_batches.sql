-- One row per attempt, with the arithmetic behind its nominal batch as a sentence.
-- materialized: view
with parts as (
    select
        *,
        devices || if(devices = 1, ' device', ' devices') as on_devices,
        format('{:,} {} an update', nominal_batch, batch_unit) as total,
        if(toolkit = 'marian' and batch_unit = 'tokens', name['batch_words'], name['batch_size']) as key,
        option_items(o['accumulation']) as counts
    from checked_attempts
)

select
    run_id,
    attempt,
    key,
    case
        when toolkit != 'marian' and batch_size is null then
            if(toolkit = 'opennmt-tf', 'The batch size is tuned when training starts', 'The batch size is not known')
            || coalesce(format(', and accumulated to at least {:,} {} an update', option_count(o['effective_batch']), batch_unit), '')
        when toolkit = 'opennmt-tf' and o['effective_batch'] is not null then format(
            '{:,} {} x {} accumulated x {} = {}, where {} = ceil(effective_batch_size {} / ({} x {}))',
            batch_size, batch_unit, accumulation, on_devices, total, accumulation, o['effective_batch'], batch_size, devices
        )
        when o['sync_mode'] = 'tensor_parallel' then
            format('{:,} {} x {} accumulated = {}, shared by {} under tensor_parallel', batch_size, batch_unit, accumulation, total, on_devices)
        when toolkit != 'marian' then
            format('{:,} {} x {} accumulated x {} = {}', batch_size, batch_unit, accumulation, on_devices, total)
            || if(len(counts) > 1, format(' at first; accumulation is {} from steps {}', o['accumulation'], o['accumulation_steps']), '')
        when o['batch_warmup'] != '0' then format('The batch grows over mini-batch-warmup {} to {}', o['batch_warmup'], coalesce(total, 'its full size'))
        when batch_fitted then format(
            'What fits in the workspace{} x {} delay{}. The log will give the figure',
            coalesce(' of ' || option_count(o['workspace']) || ' MB', ''), accumulation, if(sync_mode = 'asynchronous', '', ' x ' || on_devices)
        )
        when sync_mode = 'asynchronous' then
            format('{:,} {} x {} delay = {}, from each of {} alone', batch_size, batch_unit, accumulation, total, on_devices)
        else format('{} {} = {}, split over {} x {} delay', key, batch_size, total, on_devices, accumulation)
    end || '.' as arithmetic
from parts
