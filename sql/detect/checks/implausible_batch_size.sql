-- A batch size that looks meant for the other unit: a few dozen tokens, or thousands of sentences on one device.
with batch_sizes as (
    select
        *,
        batch_unit = 'tokens' as in_tokens,
        batch_key as key,
        if(toy, getvariable('config.tokens_per_sentence'), getvariable('config.min_batch_tokens')) as fewest_tokens,
        batch_size / if(batch_spans_devices, devices::double * accumulation, 1) as on_one_device
    from checked_attempts
)

select
    run_id,
    attempt,
    'warning' as severity,
    key,
    if(
        in_tokens,
        format(
            '{} {} is counted in tokens, not sentences, so a batch holds only a few sentences at most.', key, batch_size
        ),
        format(
            '{} {} is counted in sentences, not tokens: about {:,} tokens a batch.',
            key, batch_size, batch_size::hugeint * tokens_per_unit
        )
    ) as summary,
    if(
        in_tokens,
        format('<edits>, or {} if you meant sentences.', coalesce(
            name['batch_unit'] || ': ' || sentence_unit, 'use ' || name['batch_size']
        )),
        '<edits>.'
    ) as advice,
    coalesce(
        replace(words[if(in_tokens, 'sentences_meant', 'tokens_meant')], '<size>', batch_size::varchar),
        if(in_tokens, key || ': ' || getvariable('config.usual_batch_tokens'), name['batch_unit'] || ': tokens')
    ) as edits
from batch_sizes
where (in_tokens and batch_size < fewest_tokens)
    or (not in_tokens and on_one_device > getvariable('config.max_batch_sentences'))
