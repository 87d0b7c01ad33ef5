-- One row per run whose findings may name a checkpoint. Only these have rows in `checkpoints`.
-- key: run_id
select run_id from cut_attempts where not overcome
union
select run_id from divergence_onsets
union
select run_id from loss_shifts
union
select run_id from overfits
union
select run_id from unexplained_plateaus
