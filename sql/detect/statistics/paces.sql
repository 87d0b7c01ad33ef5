-- One row per attempt and kind of pause, with the usual seconds per update of the windows that hold such a pause.
-- The mean is geometric, so one stall hardly moves it. `slowest` is the most seconds per update of any such window.
-- key: run_id, attempt, pause
select
    run_id,
    attempt,
    coalesce(pause, 'none') as pause,
    count(*) as windows,
    min(step) as first_step,
    sum(updates) as updates,
    sum(seconds) as seconds,
    exp(avg(ln(seconds / updates))) as pace,
    max(seconds / updates) as slowest
from steps
where positive(seconds) is not null and updates > 0
group by run_id, attempt, steps.pause
