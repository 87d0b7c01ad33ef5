-- One row per run whose training loss has a period. It is described by its jumps, unless only its swings are `large`.
-- `size` is the usual height of either, on the log scale.
-- key: run_id
-- needs: periodic_jumps; swings
-- columns: run_id run_key, steps bigint[], shown_at bigint, period bigint, before double, after double,
-- columns: at_epochs boolean, lasting boolean, aligned_with varchar[], smooth boolean, large boolean,
-- columns: rate_cycles boolean, batch_swings struct(key varchar, before varchar, after varchar)[], step bigint,
-- columns: size double
with candidates as (
    select
        *,
        false as smooth,
        lasting and at_epochs and after - before >= getvariable('periodic_loss.warning_size') as large
    from periodic_jumps
    union all by name
    select
        * exclude (first_step),
        list_sort(list_distinct([
            if(at_epochs, 'epoch', null), if(batch_swings is not null, 'batch', null),
            if(rate_cycles, 'learning_rate', null)
        ])) as aligned_with,
        true as smooth,
        not rate_cycles and after - before
        >= if(at_epochs, getvariable('periodic_loss.warning_swing'), getvariable('periodic_loss.warning_size'))
        and plain_loss(after) - plain_loss(before) >= getvariable('periodic_loss.warning_nats') as large
    from swings
    inner join swing_crests using (run_id)
)

select *, steps[1] as step, after - before as size
from candidates
qualify row_number() over (partition by run_id order by large desc, smooth) = 1
