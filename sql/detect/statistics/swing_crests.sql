-- One row per run in `swings`, with the steps of its crests and what moves in step with the loss. `batch_swings` lists
-- the size and the shape of the batch where they do, with their means where the loss is lowest and highest.
-- key: run_id
-- needs: swings
-- columns: run_id run_key, steps bigint[], rate_cycles boolean, batch_swings struct(key varchar, before varchar,
-- columns: after varchar)[]
with lines as (
    select
        run_id,
        step,
        (step - first_step) // greatest(period, 1) as cycle,
        ln(greatest(step, 1)) as x,
        finite(log_loss(loss) - x * regr_slope(log_loss(loss), x) over (partition by run_id)) as height,
        positive(tokens_per_update) as tokens_per_update,
        positive(tokens_per_update / sentences_per_update) as tokens_per_sentence,
        lr / lag(lr) over (partition by run_id order by step) as rate_ratio
    from steps
    inner join swings using (run_id)
    where not superseded and step >= first_step
),

crests as (
    select
        run_id,
        list(step order by step) as steps,
        min(first_fall) < max(last_rise) and count(last_rise) > 1 as rate_cycles
    from (
        select
            run_id,
            arg_max(step, (height, step)) as step,
            min(step) filter (rate_ratio < 1) as first_fall,
            max(step) filter (rate_ratio > 1) as last_rise
        from lines
        where height is not null
        group by run_id, cycle
    )
    group by run_id
),

sizes as (
    select
        run_id,
        key,
        avg(size) filter (rank <= 0.2) as in_troughs,
        avg(size) filter (rank >= 0.8) as at_crests
    from (
        select
            run_id,
            height,
            percent_rank() over (partition by run_id order by height) as rank,
            unnest(['tokens_per_update', 'tokens_per_sentence']) as key,
            ln(unnest([tokens_per_update, tokens_per_sentence])) as size
        from lines
        where height is not null
    )
    group by run_id, key
    having
        abs(finite(corr(height, size))) >= getvariable('periodic_loss.min_batch_correlation')
        and abs(at_crests - in_troughs) >= getvariable('periodic_loss.min_batch_size')
),

batches as (
    select
        run_id,
        list({
            'key': key,
            'before': format(if(key = 'tokens_per_update', '{:.0f}', '{:.1f}'), exp(in_troughs)),
            'after': format(if(key = 'tokens_per_update', '{:.0f}', '{:.1f}'), exp(at_crests))
        } order by key desc) as batch_swings
    from sizes
    group by run_id
)

select run_id, steps, coalesce(rate_cycles, false) as rate_cycles, batch_swings
from crests
left join batches using (run_id)
