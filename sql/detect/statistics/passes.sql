-- One row per run whose log tells the length of an epoch, with the examples in one where it counts them.
-- key: run_id
select run_id, steps_per_epoch, epochs_done, examples
from epochs
full join (
    select run_id, arg_max(train_examples, attempt) as examples
    from settings
    where train_examples is not null
    group by run_id
) using (run_id)
