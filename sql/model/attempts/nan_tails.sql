-- One row per attempt with a loss of 0, where the trainer logs 0 for a NaN. A loss that has really fallen so far got
-- there by degrees: from above 0.01, a drop to exactly 0 is no rounding.
-- key: process
-- needs: linked_attempts where toolkit in (select toolkit from toolkits where hides_nan_loss)
-- columns: process bigint, last_number bigint, drops_to_zero boolean
select
    process,
    coalesce(max(step) filter (loss != 0), 0) as last_number,
    coalesce(arg_max(loss, step) filter (loss != 0) > 0.01, true) as drops_to_zero
from progress_lines
semi join (from linked_attempts inner join toolkits using (toolkit) where hides_nan_loss) using (process)
group by process
having bool_or(loss = 0)
