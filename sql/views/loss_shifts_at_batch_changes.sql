-- One row per loss shift that coincides with a change of batch, with what the batch went from and to.
with shifts as (
    select * from findings where kind in ('loss_shift', 'periodic_loss') and list_contains(aligned_with, 'batch')
),

switches as (
    select finding_id, origin, key, concat(key, ' ', changes.before, ' -> ', changes.after) as switch
    from (select finding_id, run_id, unnest(steps) as step from shifts)
    inner join changes using (run_id, step)
    semi join (from attempts where first_step is not null) using (run_id, attempt)
    where what = 'batch'
    qualify step = min(step) over (partition by finding_id)
),

batch_changes as (
    select finding_id, list(switch order by origin, key) as batch_change from switches group by finding_id
)

select
    runs.name,  -- The run's name.
    shifts.step,  -- The last update before the first shift.
    shifts.steps,  -- The step of every occurrence.
    shifts.severity,  -- info, warning or critical.
    shifts.metric,  -- The loss that moved.
    shifts.direction,  -- up or down.
    shifts.before,  -- The loss before.
    shifts.after,  -- The loss after.
    batch_changes.batch_change,  -- Each batch setting or measure that changed the first time, with its old and new
        -- value.
    shifts.aligned_with,  -- Everything that changed at that step.
    shifts.likely_cause,  -- The change that the evidence favours, if any.
    shifts.summary,  -- What happened.
    shifts.path,  -- The file that shows it.
    shifts.line,  -- The line that shows it.
    shifts.run_id,  -- The run.
    shifts.finding_id  -- The finding.
from shifts
inner join runs on shifts.run_id = runs.run_id
left join batch_changes on shifts.finding_id = batch_changes.finding_id
order by runs.name, shifts.step
