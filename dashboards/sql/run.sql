-- One run, with its place in its task.
select runs.*, rank, peers
from runs
left join (from leaderboard where task = (select task from runs where run_id = $run)) using (run_id)
where run_id = $run
