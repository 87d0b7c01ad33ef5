-- One row per attempt, as the config rules see it: its settings, `o` for an option's value as written, and `name` for
-- the toolkit's name of an option. Both are keyed by the settings of option_keys.
with names as (
    select toolkit, map(list(setting), list(key)) as usual
    from option_names
    group by toolkit
)

select
    settings.*,
    o,
    map_concat(usual, keys) as name,
    defaulted,
    -- Advice for full-size models does not hold for one that is trained in minutes.
    coalesce(width < getvariable('config.toy_width'), false) as toy,
    if(batch_unit = 'tokens', 1, getvariable('config.tokens_per_sentence')) as tokens_per_unit,
    regexp_matches(optimizer, 'adam|lamb|adafactor') as adaptive
from settings
join names using (toolkit)
left join option_maps using (run_id, attempt, toolkit)
