-- One row per run whose training loss jumps or spikes again and again with no restart: at epochs, or at even intervals.
-- key: run_id
-- needs: (select run_id from loss_moves where moved and size > 0 union all select run_id from loss_spikes)
-- needs: group by run_id having count(*) >= getvariable('periodic_loss.min_jumps')
-- columns: run_id run_key, steps bigint[], shown_at bigint, period bigint, before double, after double,
-- columns: at_epochs boolean, lasting boolean, aligned_with varchar[]
with jumps as (
    select run_id, step, shown_at, before, after, aligned_with, at_epoch, true as lasting
    from loss_moves
    where moved and size > 0 and curve = 'training' and restarted is not true
    union all
    select run_id, step, step, before, after, [], false, false from loss_spikes where metric = 'loss'
),

gaps as (
    select *, step - lag(step) over (partition by run_id order by step, lasting) as gap from jumps
),

-- A jump that was too small to notice leaves a gap of several periods.
gaps_in_periods as (
    select *, quantile_disc(gap, 0.4) over (partition by run_id) as period, gap / period as periods from gaps
)

select
    run_id,
    list_sort(list_distinct(list(step))) as steps,
    arg_min(shown_at, step) as shown_at,
    any_value(period) as period,
    median(before) as before,
    median(after) as after,
    avg(at_epoch::integer) >= 0.5 as at_epochs,
    avg(lasting::integer) >= 0.5 as lasting,
    list_sort(list_distinct(flatten(list(aligned_with)))) as aligned_with
from gaps_in_periods
group by run_id
having
    count(*) >= getvariable('periodic_loss.min_jumps')
    and (at_epochs or avg((round(periods) between 1 and 3 and abs(periods - round(periods)) <= 0.1)::integer) >= 0.75)
