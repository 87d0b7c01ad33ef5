-- One row per finding of the detect and fleet stages.
-- key: finding_id
select * from all_findings order by run_id, step, finding_id
