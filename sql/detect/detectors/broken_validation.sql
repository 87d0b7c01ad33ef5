-- A validation score falls to 0 for a while, or is stuck at 0, at one value or at NaN, although the model has clearly
-- learned.
-- severity: warning; info for one or two scores of 0 that sound ones have followed, and for one in a run that goes on.
-- needs: broken_scores
select
    run_id,
    '' as incident,
    if(
        (lasts and (status != 'running' or len(steps) > 1))
        or len(steps) >= getvariable('broken_validation.min_validations'),
        'warning', 'info'
    ) as severity,
    steps[1] as step,
    if(lasts, null, steps[-1]) as end_step,
    steps,
    1 as occurrences,
    'validation_' || scores.metric as metric,
    value as after,
    if(
        in_a_row is not null,
        format(
            'Validation {} has been {} for {} in a row, from step {}, although the model has learned.',
            scores.metric, coalesce(figure(value), 'NaN or infinite'), counted(in_a_row, 'validation'), stuck_step
        ),
        format(
            'Validation {} is 0 at {} ({}), although the model had learned.{}', scores.metric,
            counted(len(steps), 'validation'), step_list(steps), if(lasts, '', ' It has come back since.')
        )
    ) as summary,
    'Check <valid_data>, the references and any scoring script. Early stopping may depend on this score.' as advice
from broken_scores as scores
inner join (select run_id, status from runs) using (run_id)
qualify row_number() over (partition by run_id order by len(steps) desc, scores.metric) = 1
