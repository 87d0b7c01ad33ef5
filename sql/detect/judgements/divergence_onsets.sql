-- One row per run that has diverged by its curve or by the trainer's word. The divergence `stands` unless a later
-- attempt went back to before it.
-- key: run_id
-- needs: divergences; nan_lines; attempts where ended_by = 'divergence'
-- columns: run_id run_key
with aborted_runs as (
    select run_id, arg_max(endings, attempt) as ending
    from (select run_id, attempt, last_step, end_path, end_line from attempts where ended_by = 'divergence') as endings
    group by run_id
),

undone_nans as (
    select run_id, min(step) as step, min(attempt) as attempt from nan_lines where superseded group by run_id
)

select
    run_id,
    coalesce(divergences.step, undone_nans.step, ending.last_step, 0) as step,
    coalesce(good_step, undone_nans.step - 1, ending.last_step) as good_step,
    divergences.run_id is not null or ending.attempt = runs.attempts as stands,
    divergences.run_id is null and undone_nans.run_id is null as by_trainer,
    if(divergences.run_id is null, undone_nans.step, broken_step) as broken_step,
    if(divergences.run_id is null, undone_nans.attempt, null) as attempt,
    end_step,
    before,
    after,
    ending,
    runs.last_step,
    status
from divergences
full join undone_nans using (run_id)
full join aborted_runs using (run_id)
inner join runs using (run_id)
