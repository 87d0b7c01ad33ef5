-- A full-size Transformer trained from scratch on updates far smaller than the usual recipe's.
with updates as (
    select
        *,
        -- The accumulation may be planned to grow.
        coalesce(list_max(try_cast(option_items(o['accumulation']) as double[])), accumulation) as most,
        nominal_batch::double * tokens_per_unit * if(name['accumulation_steps'] is null, 1, most / accumulation)
            as tokens,
        getvariable('config.usual_update_tokens') as usual
    from checked_attempts
    where architecture = 'transformer' and not toy and not one_sided and from_scratch
        -- A smaller token batch is implausible_batch_size's to report.
        and (batch_unit = 'sentences' or batch_size >= getvariable('config.min_batch_tokens'))
)

select
    run_id,
    attempt,
    'warning' as severity,
    batch_key as key,
    format(
        'An update holds only {}. Transformers learn badly or diverge on so little: recipes use about {:,} tokens.',
        counted(nominal_batch, rtrim(batch_unit, 's')), usual
    ) as summary,
    '<edits>, which needs no more memory.' as advice,
    replace(
        replace(
            coalesce(words['larger_update'], name['accumulation'] || ': <accumulation>'),
            '<size>', (usual // tokens_per_unit)::varchar
        ),
        '<accumulation>', coalesce(format('{:.0f}', ceil(usual / tokens * most)), '1')
    ) as edits
from updates
where tokens < getvariable('config.min_update_tokens')
