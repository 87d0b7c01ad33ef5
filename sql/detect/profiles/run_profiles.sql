-- One row per run, as of the `attempt` that reached its best score, or else the last that trained: what it is validated
-- on, and what else must agree for a loss to compare. docs/teams.md gives the rules.
-- key: run_id
with scoring_attempts as (
    select run_id, min(attempt) as best_attempt, any_value(validations.higher_is_better) as higher_is_better
    from validations
    inner join runs using (run_id)
    where metric = best_metric and step = best_step and value = best_value and not superseded
    group by run_id
),

-- A piece of a log with no dump goes on with the settings before it.
in_force as (
    select
        run_id,
        coalesce(any_value(best_attempt), max(attempt) filter (first_step is not null), max(attempt)) as attempt,
        arg_max(
            {'sources': valid_data, 'targets': o['valid_targets']}, (attempt <= best_attempt, attempt)
        ) filter (valid_data is not null) as validation,
        arg_max(src_vocab_size, (attempt <= best_attempt, attempt)) as source_words,
        arg_max(tgt_vocab_size, (attempt <= best_attempt, attempt)) as target_words,
        arg_max(o['tgt_vocab'], (attempt <= best_attempt, attempt)) as vocabulary_file,
        arg_max(option_count(o['reported.valid_examples']), (attempt <= best_attempt, attempt)) as valid_examples,
        arg_max(architecture, (attempt <= best_attempt, attempt)) as model_kind,
        arg_max(label_smoothing, (attempt <= best_attempt, attempt)) as smoothing
    from attempts
    left join settings using (run_id, attempt)
    left join (select run_id, attempt, o from attempt_options) using (run_id, attempt)
    left join scoring_attempts using (run_id)
    group by run_id
),

-- A log in the folder of a relative model path shows where the trainer was launched.
launch_folders as (
    select
        run_id,
        toolkit,
        path,
        folder_of(path) as folder,
        list_filter(
            [plain_path(rtrim(model_path, '/')), folder_of(plain_path(model_path))],
            lambda model_folder: ends_with(folder, '/' || model_folder)
        )[1] as model_folder,
        folder[:-length(model_folder) - 1] as launched_in
    from runs
),

validation_files as (
    select
        *,
        list_transform(
            list_filter(
                if(starts_with(validation.sources, '['), option_items(validation.sources), [validation.sources])
                || [validation.targets],
                lambda file: file is not null
            ),
            lambda file: plain_path(case
                when in_temporary_folder(file) then without_job_folders(file)
                when not regexp_matches(file, '^([/~$]|\w+:)') then concat(launched_in, file)
                else file
            end)
        ) as files,
        regexp_matches(files[1], '^([/~$]|\w+:)') as absolute,
        language_pair(files[1]) as own_pair,
        -- A relative path can mean another file in another project.
        if(absolute, own_pair, coalesce(own_pair, language_pair(array_to_string(string_split(path, '/')[-4:], '/'))))
            as pair,
        case
            when absolute or (len(files) > 0 and pair is not null) then 'path'
            when len(files) > 0 then 'relative path'
            -- A trainer that is handed its data names no files, and a pretrained vocabulary says nothing of the corpus.
            when tunes_any_model then if(valid_examples is null or model_kind is null, null, 'size')
            -- Vocabularies that were not cut to a size are as good as a checksum of the corpus.
            when source_words % 100 > 10 and target_words % 100 > 10 then 'vocabulary'
        end as basis
    from in_force
    inner join launch_folders using (run_id)
    left join (select toolkit, tunes_any_model from toolkits) using (toolkit)
)

select
    run_id,
    attempt,
    best_attempt,
    higher_is_better,
    best_bleu,
    basis,
    case basis
        when 'path' then (files, pair)::varchar
        when 'relative path' then (files, target_words)::varchar
        when 'size' then (valid_examples, model_kind, target_words, pair)::varchar
        when 'vocabulary' then (source_words, target_words, folder_of(folder))::varchar
    end as validation_key,
    case
        when basis = 'vocabulary' then format('the data with {:,} and {:,} words', source_words, target_words)
        when basis = 'size' then concat(counted(valid_examples, 'example'), ' (' || pair || ')')
        when basis is not null then concat(
            regexp_extract(files[1], if(language_pair(parse_filename(files[1])) is null, '([^/]+/)?[^/]*$', '[^/]*$')),
            if(language_pair(regexp_extract(files[1], '([^/]+/)?[^/]*$')) is null, ' (' || pair || ')', null)
        )
    end as validation_name,
    if(basis = 'vocabulary', null, target_words) as vocabulary,
    -- The trainers that print their micro-batch also smooth the validation loss.
    (
        toolkit, coalesce(target_words::varchar, vocabulary_file),
        if(run_id in (select run_id from throughput where micro_batch_tokens is not null), smoothing, null)
    )::varchar as loss_key
from validation_files
left join scoring_attempts using (run_id)
left join (
    select run_id, max(finite(value)) as best_bleu from validations where is_bleu(metric) and not superseded group by 1
) using (run_id)
