-- What changed in a run: all of it, or what bears on $steps. That is whatever changed within a progress line of one of
-- them, and the last change before it, since loss can take a while to answer.
with changed as (
    select * from changes where run_id = $run and what is distinct from 'restart' and what is distinct from 'epoch'
),

own_steps as (
    select step from steps where run_id = $run and $steps is not null
),

reaches as (
    select
        wanted,
        (select max(step) from changed where step <= wanted) as last_change,
        coalesce((select max(step) from own_steps where step < wanted), wanted) as line_before,
        coalesce((select min(step) from own_steps where step > wanted), wanted) as line_after
    from (select unnest($steps::bigint[]) as wanted)
)

select
    run_id, step, what, key, before, after, origin, path, line,
    (select min(wanted) - step from reaches where wanted >= step and last_change = step) as steps_earlier
from changed
where
    $steps is null
    or exists (from reaches where step = last_change or (step >= line_before and step < line_after))
order by step, attempt, origin, what nulls last, key
