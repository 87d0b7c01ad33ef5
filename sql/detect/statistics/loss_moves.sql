-- One row per tested step, with the curve that moved most clearly there, what changed, and the likely cause.
-- A step where a move is `expected`, at a restart or a change, needs less evidence than one picked for its looks.
-- key: run_id, step
-- needs: loss_comparisons
-- columns: run_id run_key, step bigint, shown_at bigint, settled_step bigint, curve varchar, before double,
-- columns: after double, size double, lasting double, z double, moved boolean, novel boolean, expected boolean,
-- columns: edited boolean, restarted boolean, training struct(before double, after double),
-- columns: validation struct(before double, after double), lead struct(key varchar, name varchar, old varchar,
-- columns: new varchar, size double), described varchar[], at_epoch boolean, inferred boolean, suspects varchar[],
-- columns: rescaled boolean, redefined boolean, aligned_with varchar[], likely_cause varchar
with comparisons_with_changes as (
    select
        loss_comparisons.*,
        restarted,
        suspects,
        redefines_training,
        redefines_validation,
        -- A scheduled decay of the learning rate is no reason for the loss to rise.
        coalesce(weight = 2 and (restarted or suspects != ['learning_rate'] or lead.size > 0 or size < 0), false)
            as edited,
        edited or restarted is true as expected
    from loss_comparisons
    left join change_points using (run_id, step)
),

tests as (
    select
        *,
        abs(size) >= if(expected, getvariable('loss_shift.min_size'), getvariable('loss_shift.min_unprompted_size'))
        and abs(z) >= if(edited, getvariable('loss_shift.min_z'), getvariable('loss_shift.min_unprompted_z'))
        -- Learning speeds up by itself, so a fall with no reason has to be a lasting step and not a bend.
        and (
            size > 0 or edited
            or (
                sudden <= sudden_share() * lasting
                and -greatest(sudden, lasting) >= getvariable('loss_shift.min_unprompted_size')
            )
        )
        and (expected or (in_training = (curve = 'training') and n_after >= if(
            in_training, getvariable('loss_shift.min_lines_after'), getvariable('loss_shift.min_validations_after')
        )))
        and (n_before >= 3 or curve = 'validation' or size >= getvariable('changes.large_size')) as moved
    from comparisons_with_changes
),

-- Validation loss is what a user cares about, so it speaks for both curves unless only training loss rose.
clearest_curves as (
    select
        *,
        max(if(curve = 'training', lasting, null)) over place as training_size,
        max(if(curve = 'validation', lasting, null)) over place as validation_size,
        max(if(curve = 'training' and moved, {'before': before, 'after': after}, null)) over place as training,
        max(if(curve = 'validation' and moved, {'before': before, 'after': after}, null)) over place as validation,
        max(settled_step) over place as both_settled_step
    from tests
    window place as (partition by run_id, step)
    qualify row_number() over (partition by run_id, step order by moved desc, moved and size > 0 desc, curve desc) = 1
),

-- A jump where nothing changed may be another view of a neighbouring move, and is then left out.
distinct_moves as (
    select *
    from clearest_curves
    where expected or moved
    window own as (partition by run_id order by step), earlier as (own rows between unbounded preceding and 1 preceding)
    qualify expected or (
        -- It lies in the window after a change that moved the loss.
        step < max(if(moved and expected, both_settled_step, null)) over earlier
        -- Validation shows a jump that training loss has shown, or shows before the next validation.
        or (curve = 'validation' and step < max(if(moved, settled_step, null)) over earlier)
        or (curve = 'validation' and lead(moved) over own and lead(step) over own < shown_at)
    ) is not true
),

-- An epoch that begins within two progress lines of the move.
moves_at_epochs as (
    select moves.run_id, moves.step
    from (
        select run_id, step, shown_at from distinct_moves where moved and curve = 'training' and restarted is not true
    ) as moves
    asof inner join (select run_id, step from step_changes where what = 'epoch') as passes
        on moves.run_id = passes.run_id and moves.shown_at >= passes.step
    where moves.step - passes.step <= 2 * (moves.shown_at - moves.step)
),

moves_with_suspects as (
    select
        distinct_moves.*,
        moves_at_epochs.step is not null as at_epoch,
        -- A model cannot get much worse on one set and not on the other, unless the training set is another one.
        coalesce(
            restarted and not (edited or redefines_training or redefines_validation)
            and greatest(training_size, validation_size) >= getvariable('loss_shift.min_unprompted_size')
            and least(training_size, validation_size) < greatest(training_size, validation_size) / 4,
            false
        ) as inferred,
        -- Data is no suspect once it has twice been the only change and left the loss alone.
        if(
            len(suspects) > 1 and count(*) filter (suspects = ['data'] and not moved) over (partition by run_id) >= 2,
            list_filter(suspects, lambda topic: topic != 'data'),
            coalesce(suspects, [])
        ) as remaining
    from distinct_moves
    left join moves_at_epochs using (run_id, step)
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
from moves_with_suspects
left join (select run_id, step, lead, described, topics from change_points) using (run_id, step)
