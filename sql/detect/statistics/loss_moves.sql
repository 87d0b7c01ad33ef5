-- One row per tested step, with the curve that moved most clearly there, what changed, and the likely cause.
-- A step where a move is `expected`, at a restart or a change, needs less evidence than one picked for its looks.
with situated as (
    select
        loss_comparisons.*,
        change_points.* exclude (run_id, step, attempt),
        -- A scheduled decay of the learning rate is no reason for the loss to rise.
        coalesce(weight = 2 and (restarted or suspects != ['learning_rate'] or lead.size > 0 or size < 0), false)
            as edited,
        edited or restarted is true as expected
    from loss_comparisons
    left join change_points using (run_id, step)
),

judged as (
    select
        *,
        abs(size) >= if(expected, getvariable('loss_shift.min_size'), getvariable('loss_shift.min_unprompted_size'))
        and abs(z) >= if(edited, getvariable('loss_shift.min_z'), getvariable('loss_shift.min_unprompted_z'))
        -- Learning speeds up by itself, so a fall with no reason has to be a lasting step and not a bend.
        and (
            size > 0 or edited
            or (sudden <= 0.7 * lasting and -greatest(sudden, lasting) >= getvariable('loss_shift.min_unprompted_size'))
        )
        and (expected or (in_training = (curve = 'training') and n_after >= if(in_training, 10, 3)))
        and (n_before >= 3 or curve = 'validation' or size >= getvariable('changes.large_size')) as moved
    from situated
),

-- Validation loss is what a user cares about, so it speaks for both curves unless only training loss rose.
chosen as (
    select
        *,
        max(lasting) filter (curve = 'training') over place as training_size,
        max(lasting) filter (curve = 'validation') over place as validation_size,
        max({'before': before, 'after': after}) filter (curve = 'training' and moved) over place as training,
        max({'before': before, 'after': after}) filter (curve = 'validation' and moved) over place as validation,
        max(settled_step) over place as both_settled_step
    from judged
    window place as (partition by run_id, step)
    qualify row_number() over (partition by run_id, step order by moved desc, moved and size > 0 desc, curve desc) = 1
),

-- A jump just before a change that moved the loss, or in the wake of one or of another jump, is part of that.
distinct_moves as (
    select *
    from chosen
    where expected or moved
    window own as (partition by run_id order by step), earlier as (own rows between unbounded preceding and 1 preceding)
    qualify expected or (
        step < max(both_settled_step) filter (moved and expected) over earlier
        or step < max(step + (settled_step - step) // 3) filter (moved) over earlier
        or (curve = 'validation' and step < max(settled_step) filter (moved) over earlier)
        or (curve = 'validation' and lead(moved) over own and lead(step) over own < shown_at)
        or (lead(moved and expected) over own and lead(step) over own - step <= (settled_step - step) // 6)
    ) is not true
),

-- An epoch that begins within two progress lines of the move.
epochs as (
    select moves.run_id, moves.step
    from (
        select run_id, step, shown_at from distinct_moves where moved and curve = 'training' and restarted is not true
    ) as moves
    asof inner join (select run_id, step from changes where what = 'epoch') as epochs
        on moves.run_id = epochs.run_id and moves.shown_at >= epochs.step
    where moves.step - epochs.step <= 2 * (moves.shown_at - moves.step)
),

weighed as (
    select
        distinct_moves.*,
        epochs.step is not null as at_epoch,
        -- A model cannot get much worse on one set and not on the other, unless the training set is another one.
        coalesce(
            restarted and not (edited or redefines_training or redefines_validation)
            and greatest(training_size, validation_size) >= getvariable('loss_shift.min_unprompted_size')
            and least(training_size, validation_size) < greatest(training_size, validation_size) / 4,
            false
        ) as inferred,
        -- Data that has twice changed by itself without effect is cleared.
        if(
            len(suspects) > 1 and count(*) filter (suspects = ['data'] and not moved) over (partition by run_id) >= 2,
            list_filter(suspects, lambda topic: topic != 'data'),
            coalesce(suspects, [])
        ) as remaining
    from distinct_moves
    left join epochs using (run_id, step)
)

select
    run_id,
    step,
    shown_at,
    if(expected, both_settled_step, settled_step) as settled_step,
    curve,
    before,
    after,
    size,
    lasting,
    z,
    moved,
    novel,
    expected,
    edited,
    restarted,
    training,
    validation,
    lead,
    described,
    at_epoch,
    inferred,
    remaining as suspects,
    coalesce(redefines_training or redefines_validation, false) as rescaled,
    coalesce(if(curve = 'training', redefines_training, redefines_validation), false) as redefined,
    list_sort(list_distinct(coalesce(topics, []) || [if(at_epoch, 'epoch', null), if(inferred, 'data', null)]))
        as aligned_with,
    case
        when inferred or (curve = 'validation' and redefines_validation) then 'data'
        when at_epoch and not edited then 'epoch'
        when len(remaining) = 1 and expected then remaining[1]
    end as likely_cause
from weighed
