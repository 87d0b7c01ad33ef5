-- Adam at what looks like a constant rate, which the defaults halve at step 50,000 and every 10,000 after, in silence.
select
    run_id,
    attempt,
    'warning' as severity,
    name['decay_start'] as key,
    format(
        'By default the learning rate is multiplied by {} at step {:,} and every {:,} steps after, with no message.',
        o['decay_factor'], option_count(o['decay_start']), option_count(o['decay_every'])
    ) as summary,
    format('<edits> for a constant rate, or set {} to keep the decay.', key) as advice,
    name['decay_factor'] || ': 1' as edits
from checked_attempts
where family = 'opennmt-py' and schedule = 'step_decay' and adaptive
    and list_has_all(defaulted, ['decay_start', 'decay_factor', 'decay_every'])
