-- Each batch's runs, and the shards that hold their raw rows.
select list(distinct run_id order by run_id), list(distinct shard)
from (select run_id, source from pieces union all select run_id, config_source from attempt_configs)
inner join changed using (run_id)
inner join sources using (source)
group by batch
order by batch
