-- A vocabulary of little more than the special tokens. A small target side alone is `info`, since taggers have one.
with sizes as (
    select
        *,
        coalesce(src_vocab_size, option_count(o['src_vocab_size'])) as source,
        coalesce(tgt_vocab_size, option_count(o['tgt_vocab_size'])) as target,
        if(source < getvariable('config.min_vocabulary'), 'src', 'tgt') as side,
        if(side = 'src', source, target) as size
    from checked_attempts
)

select
    run_id,
    attempt,
    case
        when size <= getvariable('config.special_tokens') and (side = 'src' or not trains_taggers) then 'critical'
        when side = 'src' then 'warning'
        else 'info'
    end as severity,
    name[side || if(list_contains(option_items(o[side || '_vocab_size']), size::varchar), '_vocab_size', '_vocab')]
        as key,
    format(
        'The {} vocabulary has only {} entries, so nearly every word of a text is unknown.',
        if(side = 'src', 'source', 'target'), size
    ) as summary,
    format(
        'Check {}, and build the vocabulary again from the tokenized training data{}.',
        key, coalesce(' with ' || words['vocabulary_builder'], '')
    ) as advice
from sizes
where not tunes_any_model and size < getvariable('config.min_vocabulary')
