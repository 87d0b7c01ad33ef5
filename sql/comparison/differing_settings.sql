-- One row per setting that is known to differ among $runs, with its value in each of them, in their order.
with compared_settings as (
    select run_id, columns(* exclude (run_id, name, attempt))::varchar
    from run_settings
    where run_id in (select unnest($runs))
),

setting_values as (
    from compared_settings unpivot include nulls (value for setting in (columns(* exclude (run_id))))
)

select
    setting as key,
    case
        when matches_any(setting, 'batch accumulation') then 'batch'
        when matches_any(setting, 'learning_rate schedule warmup') then 'learning_rate'
        when matches_any(setting, 'devices sync_mode on_cpu') then 'devices'
        when matches_any(setting, 'architecture layers width heads parameters dropout') then 'model'
        when matches_any(setting, 'vocab train_ max_length') then 'data'
        when matches_any(setting, 'optimizer clip_norm smoothing cost_type') then 'optimizer'
        when setting = 'precision' then 'precision'
    end as what,
    list(value order by list_position($runs, run_id)) as "values"
from setting_values
group by setting
-- In these, NULL means that the feature is off. In the others it means that the log does not tell.
having
    count(distinct value) > 1
    or (setting in ('max_steps', 'early_stopping', 'seed') and count(value) between 1 and count(*) - 1)
order by what nulls last, setting
