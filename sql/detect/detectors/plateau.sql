-- Neither validation loss nor the score that the run is judged by has gained for a long time.
-- severity: warning while the run goes on; info once it has ended.
-- needs: unexplained_plateaus
with durations as (
    select run_id, sum(seconds) as seconds
    from curve_blocks
    inner join unexplained_plateaus using (run_id)
    where first_step > gained_step
    group by run_id
),

nearest_checkpoints as (
    select run_id, checkpoint_advice(best_step, step, usable) as which_checkpoint
    from (select run_id, best_step from runs semi join unexplained_plateaus using (run_id))
    left join checkpoints using (run_id)
    group by run_id, best_step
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
        which_checkpoint,
        if(status = 'running', ' Stop the run, or lower <learning_rate>.', null),
        if(status = 'running', ' Next time ' || stop_sooner || '.', null)
    ) as advice
from unexplained_plateaus
inner join runs using (run_id)
inner join run_advice using (run_id)
inner join nearest_checkpoints using (run_id)
left join durations using (run_id)
