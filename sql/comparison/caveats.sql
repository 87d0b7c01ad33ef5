-- One row per reason why a number of $runs is not on one scale. `about` lists the numbers: training_loss,
-- validation_loss (perplexity and accuracy too), scores (BLEU, chrF) and speed.
with lines as (
    select
        run_id,
        arg_max(loss_unit, place_in_run(attempt, step)) as printed_unit,
        sum(tokens_per_update) filter (sentences_per_update > 0)
            / sum(sentences_per_update) filter (tokens_per_update > 0)
            as fertility,
        count(tgt_tok_s) = 0 and count(src_tok_s) > 0 as counts_source,
        count(micro_batch_tokens) > 0 as prints_micro_batch
    from steps
    where run_id in (select unnest($runs))
    group by run_id
),

slow_hosts as (
    select host
    from findings
    inner join attempts using (run_id, attempt)
    where kind = 'slow_host' and run_id in (select unnest($runs))
),

compared_runs as materialized (
    select run_settings.*, lines.* exclude (run_id), version, host, smooths_validation_loss, words
    from run_settings
    inner join attempts using (run_id, attempt)
    left join lines using (run_id)
    left join toolkits using (toolkit)
    left join wording using (toolkit)
    where run_id in (select unnest($runs))
),

-- Each fact is a text per run. Runs that do not tell have NULL, and take no part.
facts as (
    select
        name,
        list_position($runs, run_id) as position,
        toolkit,
        if(count(distinct toolkit) over () = 1, regexp_extract(version, '\d+\.\d+'), null) as version,
        if(printed_unit is not null, string_split(words['loss_generations'], ', ')[1 + prints_micro_batch::int], null)
            as generation,
        format('{:,}', tgt_vocab_size) as vocabulary,
        if(max(fertility) over () > 1.1 * min(fertility) over (), format('{:.1f}', fertility), null) as fertility,
        format('{:g}', label_smoothing) as smoothing,
        -- The generation that prints micro-batches smooths the validation loss too.
        format('{:g}', if(smooths_validation_loss or prints_micro_batch, label_smoothing, 0)) as valid_smoothing,
        printed_unit,
        named_files(train_data, count(distinct toolkit) over () > 1) as train_data,
        named_files(valid_data, count(distinct toolkit) over () > 1) as valid_data,
        if(printed_unit is not null, if(counts_source, 'source', 'target'), null) as counted_side,
        if(on_cpu, 'CPU', counted(devices, 'GPU')) as hardware,
        if(host in (from slow_hosts), 'the slow host ' || host, host) as host
    from compared_runs
),

differences as (
    select
        fact,
        if(
            max(length(value)) > 100,
            format('see {} among the settings', fact),
            string_agg(format('{} in {}', value, names), '; ' order by position)
        ) as listed
    from (
        select
            fact,
            value,
            min(position) as position,
            array_to_string(list(name order by position)[:3], ', ')
                || if(count(*) > 3, format(' and {} more', count(*) - 3), '')
                as names
        from facts unpivot (value for fact in (columns(* exclude (name, position))))
        group by fact, value
    )
    group by fact
    having count(*) > 1
),

reasons (position, fact, about, template) as (
    values
    (1, 'vocabulary', ['training_loss', 'validation_loss', 'speed'],
        'Target vocabularies differ in size ({}), so a token is not the same thing. '
        || 'Compare BLEU or chrF, and sentences per second.'),
    (2, 'fertility', ['training_loss', 'validation_loss', 'speed'],
        'Sentences have different numbers of target tokens ({}), so the tokenizer or the data differs. '
        || 'Compare sentences per second.'),
    (3, 'printed_unit', ['training_loss'], 'Training loss is averaged over different things ({}).'),
    (4, 'smoothing', ['training_loss'], 'Label smoothing differs ({}), and it raises the floor of the training loss.'),
    (5, 'valid_smoothing', ['validation_loss'], 'Validation loss includes different label smoothing ({}).'),
    (6, 'toolkit', ['training_loss', 'validation_loss'],
        'Toolkits differ ({}), and each has its own way to smooth and average loss.'),
    (7, 'version', ['training_loss'],
        'Toolkit versions differ ({}), and what the printed loss means has changed between versions.'),
    (8, 'generation', ['training_loss', 'validation_loss'],
        (select min(words['loss_generations_differ']) from compared_runs)),
    (9, 'train_data', ['training_loss'], 'The training files differ ({}), so the loss is measured on other text.'),
    (10, 'valid_data', ['validation_loss', 'scores'], 'The validation files differ ({}).'),
    (11, 'counted_side', ['speed'], 'The logs count different tokens per second ({}).'),
    (12, 'hardware', ['speed'], 'Devices differ ({}), and speed is the sum over them.'),
    (13, 'host', ['speed'], 'The machines differ ({}), and their speed may differ too.')
)

select about, format(template, listed) as text
from reasons
inner join differences using (fact)
order by position
