-- Which value of a setting gives the best validation scores? Runs are compared within one toolkit and metric.
-- $setting text = peak_learning_rate: A column of `settings`.
-- $run text: Only runs with this in their name or path, or with this id.
with chosen as (
    select run_id, columns(* exclude (run_id, name, attempt))::varchar from run_settings
),

checked as (
    select if(
        bool_or(column_name = $setting), $setting,
        error($setting || ' is no column of settings. See `.columns settings`.')
    ) as setting
    from (describe settings)
),

valued as (
    select run_id, value
    from chosen unpivot (value for setting in (columns(* exclude (run_id))))
    semi join checked using (setting)
),

directions as (
    select distinct metric as best_metric, if(higher_is_better, -1, 1) as sign from validations
)

select
    toolkit,
    best_metric as metric,
    value,
    count(*) as runs,
    median(best_value) as median_score,
    arg_min(best_value, (sign * best_value, name)) as best_score,
    arg_min(name, (sign * best_value, name)) as best_run
from runs
inner join valued using (run_id)
inner join directions using (best_metric)
where run_matches(runs, $run)
group by toolkit, best_metric, value, sign
order by toolkit, metric, sign * median_score, value
