-- One row per progress line whose loss is NaN or infinite.
-- key: none
select run_id, attempt, step, superseded from steps where not isfinite(loss)
