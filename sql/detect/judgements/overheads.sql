-- One row per run that spent a large `share` of its `wall` time, in seconds, on start-up, validation and saving.
-- key: run_id
-- needs: attempts group by run_id having sum(seconds) >= 3600 * getvariable('overhead.min_hours')
-- columns: run_id run_key, wall double, starting double, validating double, saving double, share double
with splits as (
    select
        run_id,
        3600 * hours as wall,
        3600 * coalesce(startup_hours, 0) as starting,
        3600 * coalesce(validation_hours, 0) as validating,
        3600 * coalesce(saving_hours, 0) as saving
    from wall_time
    where training_hours is not null
)

select *, (starting + validating + saving) / wall as share
from splits
where share between getvariable('overhead.min_share') and 1 and share * wall >= 3600 * getvariable('overhead.min_hours')
