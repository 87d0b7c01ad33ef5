-- One row per finding of a kind that can have wasted time.
-- key: finding_id
select finding_id, run_id, attempt, kind, severity, step, end_step, before, after
from all_findings
where severity = 'critical' or kind in (
    'crash', 'lost_progress', 'divergence', 'overfitting', 'plateau', 'slowdown', 'slow_host', 'slow_run'
)
