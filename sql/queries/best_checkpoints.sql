-- Which checkpoint of each run is the best? `checkpoint` is the save nearest to the best score that the trainer did
-- not overwrite. The log does not tell whether the file was deleted later. A model of no use has none.
-- $run text: Only runs with this in their name or path, or with this id.
-- $metric text: The metric to judge by, such as bleu or loss. Default: each run's best_metric.
with best as (
    select
        validations.run_id,
        name,
        toolkit,
        metric,
        arg_min(
            {'value': value, 'step': step, 'printed_metric': printed_metric},
            (if(validations.higher_is_better, -value, value), step)
        )
            as best,
        arg_max(value, step) as last_value
    from validations
    inner join runs on validations.run_id = runs.run_id
    where
        run_matches(runs, $run)
        and metric = coalesce(lower($metric), best_metric)
        and not superseded
        and validations.higher_is_better is not null
        and isfinite(value)
    group by all
),

-- A later save under the same name replaces the file.
saves as (
    select run_id, detail, arg_max(step, place_in_run(attempt, step)) as step
    from events
    semi join best using (run_id)
    anti join (from findings where kind in ('useless_model', 'below_peers') and severity = 'critical') using (run_id)
    where kind = 'save' and not regexp_matches(detail, '\.(optimizer|orig)\.npz$')
    group by all
),

-- Marian's keep-best names the metric, and saves at the score's own step.
candidates as (
    select
        run_id,
        detail,
        contains(lower(detail), '.best-' || best.printed_metric || '.') as kept_best,
        if(kept_best, best.step, saves.step) as step
    from saves
    inner join best using (run_id)
    where kept_best or not contains(detail, '.best-')
)

select
    name,
    metric,
    best.value as best_value,
    best.step as best_step,
    last_value,
    detail as checkpoint,
    candidates.step as checkpoint_step,
    run_id
from best
left join candidates using (run_id)
qualify row_number() over (
    partition by run_id order by abs(candidates.step - best.step), kept_best desc, candidates.step, detail
) = 1
order by name
