-- One row per run for its validation loss and one for its best_metric, with the shape of the curve in a few `points`:
-- about twelve for each doubling of a finished run's steps, and only the latest `point` of an unfinished run.
-- A `level` is the logarithm of the best score so far, signed so that lower is better, and a gain is a fall of it.
-- key: run_id, metric
-- needs: validations
-- columns: run_id run_key, metric varchar, higher_is_better boolean, origin bigint, validations bigint, best double,
-- columns: best_age bigint, points struct(age bigint, level double, half_gain float, late_gain float, setback float)[],
-- columns: point struct(age bigint, level double, half_gain float, late_gain float, setback float)
with curve_runs as (
    select
        run_id,
        best_metric,
        -- A branch that counts on from its parent's steps is as old as the steps since then.
        if(first_step > branch_step, branch_step, 0) as origin,
        status in ('finished', 'stopped_early') as finished
    from runs
),

scores as (
    select
        run_id,
        metric in ('loss', 'perplexity') as of_loss,
        step - origin as age,
        any_value(higher_is_better) as higher,
        -- The loss itself comes before the perplexity, and then the latest line.
        arg_max(
            if(metric = 'perplexity', ln(positive(value)), value),
            place_in_run(attempt, line) + if(metric = 'loss', 1e18::bigint, 0)
        ) as score
    from validations
    inner join curve_runs using (run_id)
    where metric in ('loss', 'perplexity', best_metric) and not superseded and step > origin
        and positive(value) is not null and (metric != 'perplexity' or value > 1)
    group by run_id, of_loss, age
),

-- The windows end at half and at three quarters of the age.
levels as (
    select
        *,
        min(latest) over own as level,
        first_value(latest) over own as opening,
        min(latest) over (own range between unbounded preceding and 0.693 preceding) as at_half,
        min(latest) over (own range between unbounded preceding and 0.287 preceding) as at_late,
        lead(age) over own as next_age
    from (select *, badness(ln(score), higher) as latest from scores)
    window own as (partition by run_id, of_loss order by ln(age))
),

curves as (
    select
        run_id,
        if(of_loss, 'loss', any_value(best_metric)) as metric,
        any_value(higher) as higher_is_better,
        any_value(origin) as origin,
        count(*) as validations,
        abs(min(badness(score, higher))) as best,
        arg_min(age, (latest, age)) as best_age,
        list_sort(list({
            'age': age, 'level': level, 'half_gain': (coalesce(at_half, opening) - level)::float,
            'late_gain': (coalesce(at_late, opening) - level)::float, 'setback': least(latest - level, 1)::float
        }) filter (next_age is null or (finished and floor(12 * log2(age)) < floor(12 * log2(next_age))))) as points
    from levels
    inner join curve_runs using (run_id)
    group by run_id, of_loss
)

select *, points[-1] as point from curves
