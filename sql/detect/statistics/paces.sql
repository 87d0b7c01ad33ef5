-- The usual seconds per update of each attempt's windows, by what else they hold. A geometric mean shrugs off a stall.
select
    run_id,
    attempt,
    coalesce(pause, 'none') as pause,
    count(*) as windows,
    min(step) as first_step,
    sum(updates) as updates,
    sum(seconds) as seconds,
    exp(avg(ln(seconds / updates))) as pace
from steps
where positive(seconds) is not null and updates > 0
group by all
