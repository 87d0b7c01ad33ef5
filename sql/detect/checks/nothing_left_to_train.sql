-- The last step is at or below the step of the checkpoint that training continues from.
with resumes as (
    select checked_attempts.*, coalesce(resumed_from, checkpoint_step(o['checkpoint'])) as start
    from checked_attempts
    left join attempt_starts using (run_id, attempt)
    where o['reset_optimizer'] is distinct from 'all'
)

select
    run_id,
    attempt,
    'critical' as severity,
    if(o['max_steps'] = '0', name['stop_after'], name['max_steps']) as key,
    format(
        'Training is set to end at step {:,}, and the checkpoint is already at step {:,}: nothing is left to train.',
        max_steps, start
    ) as summary,
    format('{} is a total. For {:,} more steps, set it to {}.', key, max_steps, start::hugeint + max_steps) as advice
from resumes
where max_steps <= start
