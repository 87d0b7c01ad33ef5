-- What `check` says of the batch beyond its arithmetic, which <batch> stands for.
select
    run_id,
    attempt,
    case
        when o['sync_mode'] = 'tensor_parallel' then '<batch> under tensor_parallel'
        when len(list_distinct(option_items(o['accumulation']))) > 1 then
            format('<batch> at first; accumulation is {} from steps {}', o['accumulation'], o['accumulation_steps'])
    end as remark
from checked_attempts
where family = 'opennmt-py'
