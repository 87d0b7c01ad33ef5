-- One row per tested step, with the curve that moved most clearly there, what changed, and the likely cause.
-- A step where something is known to have changed needs less evidence than one picked for its looks.
with judged as (
    select
        comparisons.*,
        change_points.* exclude (run_id, step, attempt),
        -- A scheduled decay of the learning rate is no reason for the loss to rise.
        coalesce(restarted or (weight = 2 and not (suspects = ['learning_rate'] and lead.size < 0 and size > 0)), false) as expected,
        abs(size) >= if(expected, getvariable('loss_shift.min_size'), getvariable('loss_shift.min_unprompted_size'))
        and abs(z) >= if(expected and weight = 2, getvariable('loss_shift.min_z'), getvariable('loss_shift.min_unprompted_z'))
        -- Learning speeds up by itself, so a fall with no reason has to be a step and not a bend.
        and (size > 0 or weight is not distinct from 2 or sudden <= least(-getvariable('loss_shift.min_unprompted_size'), lasting * 0.7))
        and (expected or n_after >= if(curve = 'training', 10, 3))
        and (n_before >= 3 or curve = 'validation' or size >= getvariable('changes.large_size')) as moved
    from loss_comparisons as comparisons
    left join change_points using (run_id, step)
),

-- Validation loss is what a user cares about, so it speaks for both curves when both went the same way.
chosen as (
    select
        *,
        bool_or(moved) filter (curve = 'training') over place as training_moved,
        bool_or(moved) filter (curve = 'validation') over place as validation_moved,
        max(lasting) filter (curve = 'training') over place as training_size,
        max(lasting) filter (curve = 'validation') over place as validation_size,
        max({'before': before, 'after': after}) filter (curve = 'training' and moved) over place as training,
        max({'before': before, 'after': after}) filter (curve = 'validation' and moved) over place as validation,
        max(point) filter (curve = 'training') over place as training_point
    from judged
    window place as (partition by run_id, step)
    qualify row_number() over (place order by moved desc, moved and size > 0 desc, curve desc) = 1
),

-- A jump in the wake of a change, or of another jump, is part of it.
distinct_moves as (
    select *
    from chosen
    where expected or moved
    window own as (partition by run_id order by step)
    qualify expected or (
        training_point - max(training_point) filter (moved) over (own rows between unbounded preceding and 1 preceding)
        < if(max(step) filter (moved and expected) over (own rows unbounded preceding) is null, 10, getvariable('loss_shift.window_lines'))
        or (lead(moved and expected) over own and lead(training_point) over own - training_point <= 5)
        or (curve = 'validation' and lag(moved and validation_moved) over own and lag(shown_at) over own = shown_at)
    ) is not true
),

-- An epoch that begins within two progress lines of the move.
epochs as (
    select distinct moves.run_id, moves.step
    from (select run_id, step, shown_at from distinct_moves where moved and curve = 'training' and restarted is not true) as moves
    asof inner join (select run_id, step from changes where what = 'epoch') as epochs
        on moves.run_id = epochs.run_id and moves.shown_at >= epochs.step
    where moves.step - epochs.step <= 2 * (moves.shown_at - moves.step)
),

explained as (
    select
        distinct_moves.*,
        epochs.step is not null as at_epoch,
        -- The model cannot get much worse on one set and not on the other, unless the training set is another one.
        restarted and weight < 2 and not redefines_training and not redefines_validation
        and greatest(training_size, validation_size) >= getvariable('loss_shift.min_unprompted_size')
        and least(training_size, validation_size) < greatest(training_size, validation_size) / 4
        and training_size + validation_size is not null as parted,
        -- A topic that has changed by itself twice without effect is cleared.
        count(*) filter (suspects = ['data'] and not moved) over (partition by run_id) >= 2 as data_cleared,
        if(data_cleared and len(suspects) > 1, list_filter(suspects, lambda topic: topic != 'data'), suspects) as remaining
    from distinct_moves
    left join epochs using (run_id, step)
)

select
    * exclude (topics, suspects, parted, data_cleared, remaining, training_size, validation_size, lasting, sudden, n_before, n_after),
    list_sort(list_distinct(coalesce(topics, []) || [if(at_epoch, 'epoch', null), if(parted, 'data', null)])) as aligned_with,
    case
        when parted or (curve = 'validation' and redefines_validation) then 'data'
        when at_epoch and weight is distinct from 2 then 'epoch'
        when len(remaining) = 1 and expected then remaining[1]
    end as likely_cause,
    coalesce(parted, false) as inferred,
    coalesce(remaining, []) as suspects,
    coalesce(if(curve = 'training', redefines_training, redefines_validation), false) as redefined
from explained
