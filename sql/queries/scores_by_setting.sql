-- Which value of a setting gives the best validation scores? A score stands beside the value that was in force when it
-- was reached, and runs are compared within one task. The view `setting_effects` says whether the setting is the cause.
-- $setting text = peak_learning_rate: A column of `settings`.
-- $run text: Only runs with this in their name or path, or with this id.
with texts as (
    select run_id, columns(* exclude (run_id, name, attempt, task, best_metric, best_value))::varchar
    from scored_settings
),

known_setting as (
    select if(
        bool_or(column_name = $setting), $setting,
        error($setting || ' is no column of settings. See `.columns settings`.')
    ) as setting
    from (describe settings)
),

setting_values as (
    select run_id, value
    from texts unpivot (value for setting in (columns(* exclude (run_id))))
    semi join known_setting using (setting)
),

directions as (
    select distinct metric as best_metric, higher_is_better from validations
)

select
    toolkit,
    best_metric as metric,
    value,
    count(*) as runs,
    median(best_value) as median_score,
    arg_min(best_value, (badness(best_value, higher_is_better), name)) as best_score,
    arg_min(name, (badness(best_value, higher_is_better), name)) as best_run,
    task
from runs
inner join setting_values using (run_id)
inner join directions using (best_metric)
where run_matches(runs, $run)
group by toolkit, best_metric, task, value, higher_is_better
order by toolkit, metric, task, badness(median_score, higher_is_better), value
