-- The stored readings of the file `path` that the run `run` can have come from. A log that was overwritten has several,
-- and a reading is ruled out only if all its launches began outside the run's time.
with readings as (
    select source, kind, digest, digested_bytes
    from index_sources
    where path = getvariable('path') and kind is not null
),

ruled_out as (
    select source
    from index_launches as launches
    semi join readings using (source)
    cross join (select started_at, ended_at from runs where run_id = getvariable('run')) as run
    group by source
    having bool_and(coalesce(launches.started_at not between run.started_at and run.ended_at, false))
)

select kind, digest, digested_bytes
from readings
where source not in (from ruled_out) or (select count(*) from readings) = 1
