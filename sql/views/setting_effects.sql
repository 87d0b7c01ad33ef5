-- One row per task and setting that varies among its ended runs, with what it did to the score. Only runs that agree in
-- every other setting and option, the seed aside, are compared, each by the settings in force at its best score.
with scored_runs as (
    select
        run_id, attempt, task, badness(best_value, best_is_highest) as score,
        hash(other_options) as other_options
    from runs
    inner join profiles using (run_id)
    where task is not null and status in ('finished', 'stopped_early', 'unknown') and attempt = best_attempt
    qualify count(*) over (partition by task) > 1
),

run_values as (
    select run_id, task, setting, value from scored_runs inner join tuned_settings using (run_id, attempt)
),

varied_settings as (
    select task, setting, count(*) as runs from run_values group by task, setting having min(value) != max(value)
),

-- A `context` stands for all that a run has beside the setting.
contexts as (
    select task, setting, value, score, xor(whole, hash(setting, value)) as context
    from run_values
    semi join varied_settings using (task, setting)
    inner join (
        select run_id, xor(bit_xor(hash(setting, value)), any_value(other_options)) as whole, any_value(score) as score
        from run_values
        inner join (select run_id, score, other_options from scored_runs) using (run_id)
        group by run_id
    ) using (run_id)
),

cells as (
    select task, setting, context, value, count(*) as runs, avg(score) as mean, var_pop(score) * count(*) as squares
    from contexts
    group by task, setting, context, value
    qualify count(*) over (partition by task, setting, context) > 1
),

extremes as (
    select task, setting, arg_min(value, (lead, value)) as best_value, arg_max(value, (lead, value)) as worst_value,
        count(*) as choices
    from (
        select task, setting, value, round(avg(lead), 9) as lead
        from (select *, mean - avg(mean) over (partition by task, setting, context) as lead from cells)
        group by task, setting, value
    )
    group by task, setting
),

pairs as (
    select
        task, setting, best_value, worst_value, choices,
        max(mean) filter (value = worst_value) - max(mean) filter (value = best_value) as gain,
        sum(runs) as runs, sum(squares) as squares, sum(1 / runs) as weight
    from cells
    inner join extremes using (task, setting)
    where value in (best_value, worst_value)
    group by task, setting, best_value, worst_value, choices, context
    having count(*) = 2
),

-- The noise is that between repeats of a run, and between the gains of different contexts.
effects as (
    select
        task, setting, best_value, worst_value,
        avg(gain) as mean_gain,
        sum(runs) as compared,
        compared - count(*) - 1 as freedom,
        sqrt((sum(squares) + var_pop(gain) * count(*) / avg(weight)) / nullif(freedom, 0) * sum(weight)) / count(*)
            as error,
        -- Close to Student's t at 5%, and more where the two values are the extremes of many.
        (2 + 2.4 / freedom + 8.3 / pow(freedom, 3)) * sqrt(log2(choices)) as needed
    from pairs
    group by task, setting, best_value, worst_value, choices
)

select
    task,  -- The task.
    setting,  -- As in `tuned_settings`.
    case
        when compared is null then 'confounded'
        when freedom = 0 then 'one_pair'
        when mean_gain > needed * error + 1e-9 then 'mattered'
        else 'unclear'
    end as verdict,  -- mattered (beyond the noise), unclear, one_pair (the noise is unknown), or confounded (no two
        -- runs differ in this alone, so nothing is claimed).
    best_value,  -- The value that scored best.
    worst_value,  -- The value that scored worst.
    round(mean_gain, 6) as gain,  -- How much better the score is at best_value than at worst_value.
    round(error, 6) as standard_error,  -- Of the gain.
    coalesce(compared, 0)::bigint as runs,  -- The runs behind the gain.
    varied_settings.runs as task_runs  -- The ended runs of the task in which the setting is known.
from varied_settings
left join effects using (task, setting)
