-- One row per attempt that trained beside another of its run, with the seconds for which it was the second job.
-- key: run_id, attempt
-- needs: attempts where overlaps_attempt is not null
-- columns: run_id run_key, attempt integer, beside double
with sides as (
    select
        late.run_id,
        unnest([late.attempt, early.attempt]) as attempt,
        unnest([seconds_between(late.started_at, least(late.ended_at, early.ended_at)), 0]) as beside
    from attempts as late
    inner join attempts as early on late.run_id = early.run_id and late.overlaps_attempt = early.attempt
    -- The processes of one distributed job start together.
    where abs(seconds_between(early.started_at, late.started_at)) >= 5
)

select run_id, attempt, max(beside) as beside from sides group by run_id, attempt
