-- Neither validation loss nor the score that the run is judged by has gained for a long time.
-- severity: warning while the run goes on; info once it has ended.
-- needs: plateaus
with timed_plateaus as (
    select plateaus.*, sum(seconds) as seconds
    from plateaus
    left join curve_blocks on plateaus.run_id = curve_blocks.run_id and first_step > gained_step
    group by all
)

select
    run_id,
    '' as incident,
    if(status = 'running', 'warning', 'info') as severity,
    gained_step as step,
    'validation_' || best_metric as metric,
    best_value as before,
    concat(
        format('No gain in {} since step {}', counted(validations, 'validation'), gained_step),
        ' (' || duration(seconds) || ')',
        if(
            best_step = gained_step,
            format(', where {} was {}.', best_metric, figure(best_value)),
            format(
                ', where loss was best. The best {}, {}, came at step {}.', best_metric, figure(best_value), best_step
            )
        ),
        if(status = 'stopped_early', ' Early stopping ended the run.', null)
    ) as summary,
    concat(
        checkpoint_advice(best_step, saves),
        if(status = 'running', ' Stop the run, or lower <learning_rate>.', null),
        if(status = 'running', ' Next time ' || stop_sooner || '.', null)
    ) as advice
from timed_plateaus
inner join runs using (run_id)
inner join run_advice using (run_id)
left join (select run_id, list((step, usable)) as saves from checkpoints group by run_id) using (run_id)
anti join divergences using (run_id)
anti join overfits using (run_id)
anti join useless_models using (run_id)
-- Gains that end with a jump at a change are that shift's.
anti join (select run_id, step from loss_moves where moved and expected and size > 0 and curve = 'validation') as shifts
    on timed_plateaus.run_id = shifts.run_id and shifts.step between gained_step and next_step - 1
anti join (select run_id from learning where guessing) using (run_id)
where status = 'stopped_early' or long
