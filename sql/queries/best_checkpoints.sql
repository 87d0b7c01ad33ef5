-- Which checkpoint of each run is the best? `checkpoint` is the save nearest to the best score that the trainer did
-- not overwrite. The log does not tell whether the file was deleted later. A model of no use has none, and
-- a save from after a divergence does not count.
-- $run text: Only runs with this in their name or path, or with this id.
-- $metric text: The metric to judge by, such as bleu or loss. Default: each run's best_metric.
with best as (
    select
        run_id,
        arg_min(
            {'value': value, 'step': step, 'printed_metric': printed_metric},
            (if(higher_is_better, -value, value), step)
        ) as best,
        arg_max(value, step) as last_value
    from validations
    semi join (select run_id, coalesce(lower($metric), best_metric) as metric from runs where run_matches(runs, $run))
        using (run_id, metric)
    where not superseded and higher_is_better is not null and isfinite(value)
    group by run_id
),

usable_runs as (
    select run_id, best.step as best_step, '.best-' || best.printed_metric || '.' as best_mark, diverged_at
    from best
    left join (
        select run_id, min(step) as diverged_at
        from findings
        where kind = 'divergence' and severity = 'critical'
        group by run_id
    ) using (run_id)
    anti join (from findings where kind in ('useless_model', 'below_peers') and severity = 'critical') using (run_id)
),

-- A later save under the same name replaces the file.
saves as (
    select run_id, detail, arg_max(step, place_in_run(attempt, step)) as step
    from events
    where kind = 'save' and not (ends_with(detail, '.optimizer.npz') or ends_with(detail, '.orig.npz'))
    group by run_id, detail
),

-- Marian's keep-best names the metric, and saves at the score's own step.
candidates as (
    select
        run_id,
        detail,
        contains(detail, '.best-') as is_some_best,
        case when is_some_best then contains(lower(detail), best_mark) else false end as kept_best,
        if(kept_best, best_step, step) as saved_step,
        -- At equal distance the kept best comes first, and then the earlier save.
        coalesce(4 * abs(saved_step - best_step) + if(kept_best, 0, if(saved_step > best_step, 2, 1)), 1::bigint << 62)
            as remoteness
    from saves
    inner join usable_runs using (run_id)
    where (kept_best or not is_some_best) and (saved_step >= diverged_at) is not true
),

nearest_saves as (
    select run_id, min(detail) as checkpoint, min(saved_step) as checkpoint_step
    from candidates
    semi join (select run_id, min(remoteness) as remoteness from candidates group by run_id) using (run_id, remoteness)
    group by run_id
)

select
    name,
    coalesce(lower($metric), best_metric) as metric,
    best.value as best_value,
    best.step as best_step,
    last_value,
    checkpoint,
    checkpoint_step,
    run_id
from best
inner join runs using (run_id)
left join nearest_saves using (run_id)
order by name
