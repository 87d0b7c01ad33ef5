-- One row per loss shift that coincides with a change of batch, with what the batch went from and to.
with shifts as (
    select * from findings where kind in ('loss_shift', 'periodic_loss') and list_contains(aligned_with, 'batch')
),

batch_changes as (
    select
        shifts.finding_id,
        list(concat(changes.key, ' ', changes.before, ' -> ', changes.after) order by changes.origin, changes.key)
            as batch_change
    from shifts
    inner join changes on shifts.run_id = changes.run_id and shifts.step = changes.step and changes.what = 'batch'
    group by all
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
    batch_changes.batch_change,  -- Each batch setting or measure that changed, with its old and new value.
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
