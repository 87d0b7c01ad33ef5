-- One row per attempt, as the config rules see it: its settings, `o` for an option's value as written, and `name` for
-- the toolkit's name of an option. Both are keyed by the settings of option_keys. It also has its toolkit's traits,
-- and `words` from its wording.yaml.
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
    toolkits.* exclude (toolkit),
    words,
    coalesce(words['sentence_unit'], 'sentences') as sentence_unit,
    -- A trainer may have an option for each unit.
    coalesce(if(batch_unit = 'tokens', name['batch_words'], null), name['batch_size']) as batch_key,
    -- Advice for full-size models does not hold for one that is trained in minutes.
    coalesce(width < getvariable('config.toy_width'), false) as toy,
    -- Nor does advice for translation hold for a language model or a lone encoder.
    coalesce(regexp_matches(o['architecture'], '_(lm|encoder)$'), false) as one_sided,
    if(batch_unit = 'tokens', 1, getvariable('config.tokens_per_sentence')) as tokens_per_unit,
    regexp_matches(optimizer, 'adam|lamb|adafactor') as adaptive,
    -- A trainer that built its model accepted its options. Its command line can have overridden the file.
    parameters is not null as launched
from settings
join attempt_options using (run_id, attempt, toolkit)
join names using (toolkit, spellings)
join toolkits using (toolkit)
join wording using (toolkit)
