-- The sources with nothing worth keeping once the launches in `erased` have gone: logs with no other training in
-- them, and past versions of the configs that served only those launches.
-- key: source
with logs as (
    select source
    from launches
    group by source
    having bool_or(launch in (from erased)) and not bool_or(training and launch not in (from erased))
),

config_uses as (
    select
        config_source as source,
        bool_and(run_id in (select run_id from run_launches semi join erased using (launch))) as erased
    from attempt_configs
    group by config_source
),

emptied_folders as (
    select folder_of(path) as folder
    from sources
    semi join (from launches where training) using (source)
    group by folder
    having bool_and(source in (from logs))
)

select source from logs
union all
select source
from sources
left join config_uses using (source)
where kind = 'config' and not present and coalesce(config_uses.erased, folder_of(path) in (from emptied_folders))
