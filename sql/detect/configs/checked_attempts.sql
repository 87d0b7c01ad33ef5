-- One row per attempt, as the config rules see it: its settings, `o` for an option's value as written, and `name` for
-- the toolkit's name of an option. Both are keyed by the settings of option_keys. It also has the traits that
-- the rules read, and `words` from its wording.yaml.
-- key: run_id, attempt
with keys as (
    select
        toolkit, spellings, setting,
        arg_max(key, preference) as key
    from (select distinct toolkit, spellings from attempt_options)
    join option_keys using (toolkit)
    where preference = 0 or list_contains(spellings, {'setting': setting, 'preference': preference})
    group by toolkit, spellings, setting
),

names as (
    select toolkit, spellings, map(list(setting), list(key)) as name
    from keys
    group by toolkit, spellings
)

select
    settings.*,
    o,
    name,
    defaulted,
    release,
    dumped,
    toolkits.family, batch_spans_devices, data_prefix_holds_validation, falls_back_to_cpu, keep_states_restarts_from,
    sets_vocabulary_size, trains_taggers, tunes_any_model, validates_at_end, warmup_needs_schedule,
    words,
    coalesce(words['sentence_unit'], 'sentences') as sentence_unit,
    -- A trainer may have an option for each unit.
    coalesce(if(batch_unit = 'tokens', name['batch_words'], null), name['batch_size']) as batch_key,
    -- Of two limits, the one that ends training.
    name[if(
        o['stop_after'] is not null and max_steps is distinct from option_count(o['max_steps']),
        'stop_after', 'max_steps'
    )] as last_step_key,
    -- Whether a resume counts its steps from 0 again. A config with no log is read as by the newest release.
    coalesce(o['reset_optimizer'] = 'all' or (
        o['reset_optimizer'] = 'keep_states' and keep_states_restarts_from != ''
        and coalesce(release >= try_cast(string_split(keep_states_restarts_from, '.') as integer[]), true)
    ), false) as restarts_count,
    -- Advice for full-size models does not hold for one that is trained in minutes.
    coalesce(width < getvariable('config.toy_width'), false) as toy,
    -- Nor does advice for translation hold for a language model or a lone encoder.
    coalesce(regexp_matches(o['architecture'], '_(lm|encoder)$'), false) as one_sided,
    o['checkpoint'] is null and not tunes_any_model as from_scratch,
    if(batch_unit = 'tokens', 1, getvariable('config.tokens_per_sentence')) as tokens_per_unit,
    regexp_matches(optimizer, 'adam|lamb|adafactor') as adaptive,
    -- A trainer that built its model accepted its options. Its command line can have overridden the file.
    parameters is not null as launched
from settings
join attempt_options using (run_id, attempt, toolkit)
join names using (toolkit, spellings)
join toolkits using (toolkit)
join wording using (toolkit)
