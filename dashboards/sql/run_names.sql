-- Every run's name, the most recently active first.
select run_id, name from runs order by ended_at desc nulls last, name
