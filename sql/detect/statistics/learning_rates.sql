-- One row per run with a curve: the peak and the latest of its printed learning rates. It is `rising` in warm-up.
-- It `has_faded` if it is a tiny share of its peak, or is no longer printed.
-- key: run_id
select
    run_id,
    max(lr) as peak,
    arg_max(lr, point) as latest,
    max(step) filter (lr is not null) as last_printed,
    max(attempt) filter (lr is not null) = max(attempt) as printed_to_the_end,
    latest < peak * getvariable('not_learning.spent_rate') or last_printed < max(step) as has_faded,
    latest = peak and arg_max(lr > previous_lr, point) and min(lr) < peak / 2 as rising
from curve_points
group by run_id
