-- One row per run and `harm` that a setting may have done it: divergence, not learning or a lack of memory.
-- key: run_id, harm
select run_id, kind, if(kind = 'crash', failure, kind) as harm, min(attempt) as attempt
from run_findings
left join attempt_outcomes using (run_id, attempt)
where severity != 'info' and harm in ('divergence', 'not_learning', 'out_of_memory')
group by all
