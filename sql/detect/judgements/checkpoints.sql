-- One row per step at which a run of `advised_runs` saved. Advice names only one that is `usable`: still on disk, as
-- far as the log tells, and not ruined.
-- key: run_id, step
-- needs: advised_runs
-- columns: run_id run_key, step bigint, usable boolean
with saves as (
    select run_id, attempt, step, hash(text) as file, text is null as unnamed
    from events
    semi join advised_runs using (run_id)
    where kind = 'save' and step is not null
),

-- A later save in the same words went to the same file.
last_saves as (
    select run_id, max(attempt) as attempt, arg_max(step, place_in_run(saves.attempt, step)) as step
    from saves
    group by run_id, file, if(unnamed, place_in_run(saves.attempt, saves.step), null)
),

limits as (
    select attempts.run_id, attempts.attempt, positive(coalesce(option_number(value), kept_checkpoints)) as kept
    from attempts
    inner join (select run_id, toolkit from runs) using (run_id)
    inner join toolkits using (toolkit)
    left join (select run_id, attempt, key as kept_checkpoints_option, value from config)
        using (run_id, attempt, kept_checkpoints_option)
),

kept_saves as (
    select run_id, step
    from last_saves
    left join limits using (run_id, attempt)
    qualify (dense_rank() over (partition by run_id, attempt order by step desc) <= kept) is not false
),

-- A checkpoint is ruined if its validation loss is not a number, is worse than a guess, or has doubled to a high level.
ruined_steps as (
    select run_id, step
    from (
        select
            run_id, attempt, step, metric,
            if(metric = 'perplexity', ln(positive(value)), finite(value)) as loss,
            min(loss) over (partition by run_id, metric order by step) as best
        from validations
        semi join advised_runs using (run_id)
        where list_contains(validation_losses(), metric) and not superseded
    )
    left join (select run_id, attempt, tgt_vocab_size from settings) using (run_id, attempt)
    where loss is null or loss >= greatest(2 * best, getvariable('crash.ruined_loss'))
        or (metric in ('loss', 'perplexity') and loss > ln(coalesce(positive(tgt_vocab_size), 1e6)))
)

select run_id, step, kept is not null as usable
from (select distinct run_id, step from saves)
left join (select distinct run_id, step, true as kept from kept_saves anti join ruined_steps using (run_id, step))
    using (run_id, step)
