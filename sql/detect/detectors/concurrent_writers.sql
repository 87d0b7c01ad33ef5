-- Two processes trained into one model at the same time, so each overwrote the other's checkpoints.
-- severity: critical.
-- needs: attempts where overlaps_attempt is not null
select
    late.run_id,
    '' as incident,
    'critical' as severity,
    late.attempt,
    max(late.attempt) over overlaps_in_run as latest_attempt,
    count(*) over overlaps_in_run as occurrences,
    coalesce(late.resumed_from, late.first_step) as step,
    concat(
        format('Attempt {} began while attempt {} was still training the same model', late.attempt, early.attempt),
        if(late.host != early.host, format(' (on {} and {})', late.host, early.host), null),
        '. Each overwrites the other''s checkpoints.'
    ) as summary,
    concat(
        if(late.run_id in (select run_id from runs where status = 'running'), 'Stop one of them. ', null),
        'Give each job its own <model_path>, or make the scheduler start one only after the other.'
    ) as advice,
    late.path,
    late.line,
    late.started_at as logged_at
from attempts as late
inner join attempts as early on late.run_id = early.run_id and late.overlaps_attempt = early.attempt
-- The processes of one distributed job start together and count the same steps.
where
    (
        late.first_step = early.first_step and coalesce(abs(seconds_between(early.started_at, late.started_at)), 0) < 5
    ) is not true
window overlaps_in_run as (partition by late.run_id)
qualify row_number() over (partition by late.run_id order by late.attempt) = 1
