-- Each process that `join_logs` puts in one run with others, and the first of those that trained.
-- key: process
-- needs: overrules where joined_group is not null
-- columns: process bigint, predecessor bigint
select
    process,
    first(process) over (partition by joined_group order by try, position) as predecessor
from (select process, min(joined_group) as joined_group from presences group by process)
inner join process_facts using (process)
where joined_group is not null
qualify process != predecessor
