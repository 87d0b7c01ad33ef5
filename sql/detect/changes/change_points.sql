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
    select
        changes.*,
        ln(positive(option_number(changes.after) / option_number(changes.before))) as size,
        bool_or(what = 'restart') over place as restarted,
        -- Within an attempt, the lengths of the sentences move the batch too.
        abs(size) < getvariable('changes.large_size') * if(restarted or key = 'accumulation', 1, 2) as slight,
        bool_or(key = 'optimizer_state') over place as reset,
        bool_or(what = 'data' and origin = 'config') over place as new_data,
        matches_any(key, 'label.smoothing cost.type label.counts normalization average_loss') as redefines_training,
        matches_any(key, '^valid-(sets|max-length) ^data\.(eval_|valid\.)') as redefines_validation
    from step_changes as changes
    anti join (select run_id, attempt from restarts where not survives) using (run_id, attempt)
    where what is distinct from 'epoch'
    window place as (partition by run_id, step)
),

ranked_changes as (
    select
        *,
        case
            when what is null or what = 'restart' then 0
            -- These follow from another change, or hardly touch what is learned.
            when what = 'devices' or matches_any(key, 'reset_optim optimizer-reload restore-corpus in-ram') then 1
            when what = 'data' and matches_any(key, '^source_tokens_per train_examples corpus_lines') then 1
            when what = 'batch' and (slight or (new_data and origin = 'measured')) then 1
            when what = 'learning_rate' and reset and origin = 'measured' then 1
            else 2
        end as weight,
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
        if(length(after) > 60, '...' || after[-57:], coalesce(after, 'unset')) as new,
        max(weight) over (partition by run_id, step) as top_weight,
        origin != 'config' and position > min(position) over (partition by run_id, step, what, before, after) as echo
    from sized_changes
)

select
    run_id,
    step,
    max(attempt) as attempt,
    any_value(restarted) as restarted,
    any_value(top_weight) as weight,
    coalesce(list_sort(list(distinct what) filter (what is not null)), []) as topics,
    coalesce(list_sort(list(distinct what) filter (weight = top_weight and weight > 0)), []) as suspects,
    arg_min({'key': key, 'name': name, 'old': old, 'new': new, 'size': size}, position) filter (weight > 0) as lead,
    list(format('{} {} -> {}', name, old, new) order by position) filter (weight > 0 and not echo) as described,
    any_value(size) filter (key = 'tokens_per_update') as update_size,
    bool_or(redefines_training) as redefines_training,
    bool_or(redefines_validation) as redefines_validation
from ranked_changes
group by run_id, step
