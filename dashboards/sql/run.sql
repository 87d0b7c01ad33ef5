-- One run.
select * from runs where run_id = $run
