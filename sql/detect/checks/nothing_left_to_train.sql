-- The last step is at or below the step of the checkpoint that training continues from.
with resumes as (
    select checked_attempts.*, coalesce(resumed_from, checkpoint_step(o['checkpoint'])) as start
    from checked_attempts
    left join attempt_starts using (run_id, attempt)
    where not restarts_count
)

select
    run_id,
    attempt,
    'critical' as severity,
    last_step_key as key,
    format(
        'Training is set to end at step {:,}, and the checkpoint is already at step {:,}: nothing is left to train.',
        max_steps, start
    ) as summary,
    format('{} is a total. For {:,} more steps, <edits>.', key, max_steps) as advice,
    format('{}: {}', key, start::hugeint + max_steps) as edits
from resumes
where max_steps <= start
