-- One row per step at which something other than the epoch changed, in the attempts that the final model went through.
-- `weight` is 2 if a change there could move the loss by itself, 1 if all are side effects, and 0 for a plain restart.
-- `suspects` are the topics of the changes with that weight, and `lead` is the change to name first. `described` leaves
-- out a size or a fact that only repeats another change. `update_size` is the log ratio of the tokens in an update.
-- key: run_id, step
-- needs: step_changes where what is distinct from 'epoch'
-- columns: run_id run_key, step bigint, attempt integer, restarted boolean, weight integer, topics varchar[],
-- columns: suspects varchar[], lead struct(key varchar, name varchar, old varchar, new varchar, size double),
-- columns: described varchar[], update_size double, redefines_training boolean, redefines_validation boolean
with sized_changes as (
    select *, ln(positive(option_number(after) / option_number(before))) as size
    from step_changes
    anti join (select run_id, attempt from restarts where not survives) using (run_id, attempt)
    where what is distinct from 'epoch'
),

weighed_changes as (
    select
        run_id, attempt, step, what, key, before, after, origin, size,
        bool_or(what = 'restart') over place as restarted,
        case
            when what is null or what = 'restart' then 0
            -- These follow from another change, or hardly touch what is learned.
            when what = 'devices' or matches_any(key, 'reset_optim optimizer-reload restore-corpus in-ram') then 1
            when what = 'data' and matches_any(key, '^source_tokens_per train_examples corpus_lines') then 1
            -- Within an attempt, the lengths of the sentences move the batch too.
            when what = 'batch'
                and abs(size) < getvariable('changes.large_size') * if(restarted or key = 'accumulation', 1, 2) then 1
            when what = 'batch' and origin = 'measured' and bool_or(what = 'data' and origin = 'config') over place
                then 1
            when what = 'learning_rate' and origin = 'measured' and bool_or(key = 'optimizer_state') over place then 1
            else 2
        end as weight
    from sized_changes
    window place as (partition by run_id, step)
),

named_changes as (
    select
        *,
        (
            -weight,
            what = 'data',
            origin,
            not matches_any(key, 'batch.size mini-batch train.(sets|feat) per_update'),
            key
        ) as position,
        regexp_replace(key, '^(train|training|params)\.', '') as name,
        -- Paths differ at their ends.
        if(length(before) > 60, '...' || before[-57:], coalesce(before, 'unset')) as old,
        if(length(after) > 60, '...' || after[-57:], coalesce(after, 'unset')) as new
    from weighed_changes
),

ranked_changes as (
    select
        *,
        max(weight) over (partition by run_id, step) as top_weight,
        origin != 'config' and position > min(position) over (partition by run_id, step, what, before, after) as echo
    from named_changes
)

select
    run_id,
    step,
    max(attempt) as attempt,
    any_value(restarted) as restarted,
    any_value(top_weight) as weight,
    list_sort(list_distinct(list(what))) as topics,
    list_sort(list_distinct(list(if(weight = top_weight and weight > 0, what, null)))) as suspects,
    arg_min({'key': key, 'name': name, 'old': old, 'new': new, 'size': size}, position) filter (weight > 0) as lead,
    list(format('{} {} -> {}', name, old, new) order by position) filter (weight > 0 and not echo) as described,
    any_value(size) filter (key = 'tokens_per_update') as update_size,
    bool_or(matches_any(key, 'label.smoothing cost.type label.counts normalization average_loss'))
        as redefines_training,
    bool_or(matches_any(key, '^valid-(sets|max-length) ^data\.(eval_|valid\.)')) as redefines_validation
from ranked_changes
group by run_id, step
