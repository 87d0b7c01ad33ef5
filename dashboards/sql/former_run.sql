-- The run that the run with the id $run turned out to be part of.
select run_id from runs where list_contains(former_ids, $run)
