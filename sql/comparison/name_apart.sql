-- Logs that are read apart can get the same name. The two runs are then called what the user called them.
update runs
set name = if(run_id = $first_id, $first, $second)
where (select count(distinct name) from runs) = 1
