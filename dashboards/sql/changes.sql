-- What changed in a run: all of it, or only what changed at $steps. A finding is placed to the nearest progress line,
-- so a change counts if no other line lies between them.
with reaches as (
    select
        coalesce((select max(step) from steps where run_id = $run and step < wanted), wanted - 1) as after_step,
        coalesce((select min(step) from steps where run_id = $run and step > wanted), wanted + 1) as before_step
    from (select unnest($steps::bigint[]) as wanted)
)

select step, what, key, before, after, origin
from changes
where
    run_id = $run and what is distinct from 'restart' and what is distinct from 'epoch'
    and ($steps is null or exists (from reaches where step > after_step and step < before_step))
order by step, attempt, origin, what nulls last, key
