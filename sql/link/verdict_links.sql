-- Each job.err that holds only a scheduler's verdict, with the last launch of the job.out beside it.
-- key: launch
-- needs: launches where toolkit is null and ended is not null
-- columns: launch bigint, parent bigint
select launches.launch, arg_min(logs.launch, logs.precedence) as parent
from launches
inner join sources using (source)
inner join located_launches as logs
    on regexp_replace(sources.path, '\.(std)?err$', '') = regexp_replace(logs.path, '\.((std)?out|log)$', '')
where
    launches.toolkit is null and launches.ended is not null and logs.closes_file
    and sources.present = logs.present and sources.path != logs.path
group by launches.launch
