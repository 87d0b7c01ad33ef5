-- A full-size Transformer that starts from scratch at its full learning rate. It is `info` at a low rate.
select
    run_id,
    attempt,
    if(peak_learning_rate > getvariable('config.max_rate_without_warmup'), 'warning', 'info') as severity,
    name[if(warmup_needs_schedule and schedule in ('constant', 'step_decay'), 'schedule', 'warmup_steps')] as key,
    format(
        'This Transformer starts at its full rate of {:g} with no warm-up{}, which often stalls or diverges early.',
        learning_rate,
        if(
            option_count(o['warmup_steps']) > 0 and not list_contains(defaulted, 'warmup_steps'),
            format(' ({} does nothing without {})', name['warmup_steps'], name['schedule']),
            ''
        )
    ) as summary,
    '<edits>.' as advice,
    coalesce(
        words['add_warmup'],
        format('{}: {}, {}: 4000, {}: 2', name['schedule'], words['noam'], name['warmup_steps'], name['learning_rate']),
        name['warmup_steps'] || ': 4000'
    ) as edits
from checked_attempts
where architecture = 'transformer' and not toy and not one_sided and adaptive and warmup_steps = 0
    and from_scratch and coalesce(o['batch_warmup'], '0') = '0'
    -- A higher rate is learning_rate_too_high's to report.
    and peak_learning_rate <= getvariable('config.max_adam_rate')
