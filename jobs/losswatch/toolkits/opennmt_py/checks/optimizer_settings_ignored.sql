-- `train_from` with new optimizer settings and no `reset_optim`: the checkpoint's settings are used instead.
-- It is a warning if they differ from the previous attempt's, or if the checkpoint is another training's. It is `info`
-- where they may be the same, or where the checkpoint may hold no optimizer.
with launches as (
    select
        *,
        lag(o) over (partition by run_id order by attempt) as earlier,
        attempt = min(attempt) over (partition by run_id) as is_first,
        list_filter(
            [
                'learning_rate', 'optimizer', 'schedule', 'warmup_steps', 'decay_factor', 'decay_start', 'decay_every',
                'clip_norm'
            ],
            lambda setting: o[setting] is not null and not list_contains(defaulted, setting)
        ) as given
    from checked_attempts
    where family = 'opennmt-py'
),

resumes as (
    select
        *,
        list_filter(given, lambda setting: o[setting] != earlier[setting])[1] as edited,
        coalesce(edited, given[1]) as ignored,
        edited is not null or (
            checkpoint_step(o['checkpoint']) is not null and not contains(o['checkpoint'], rtrim(o['model_path'], '/'))
        ) as certain
    from launches
    -- A converted language model, as tuned with LoRA, comes with no optimizer.
    where o['checkpoint'] is not null and o['reset_optimizer'] in ('none', 'states') and o['adapters'] is null
)

select
    run_id,
    attempt,
    if(certain, 'warning', 'info') as severity,
    name[ignored] as key,
    format(
        '{} {} is ignored{}: train_from takes the optimizer and its schedule from the checkpoint{}.',
        key, o[ignored], if(certain, '', ' if the checkpoint has another value'),
        coalesce(', which has ' || earlier[edited], '')
    ) as summary,
    format('Set {}: keep_states to use the new settings. ', name['reset_optimizer']) || if(
        keep_states_restarts_from = '',
        'The optimizer, its rate and its schedule then all come from this config, so give each of them.',
        format('From {} that also restarts the count of steps and the warm-up.', keep_states_restarts_from)
    ) as advice,
    -- OpenNMT-py would fall back on its default optimizer, where Eole inherits whatever the config leaves out.
    if(
        toolkit = 'eole' or list_has_all(given, ['optimizer', 'learning_rate']),
        name['reset_optimizer'] || ': keep_states', null
    ) as edits
from resumes
where edited is not null or (is_first and ignored is not null)
