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

options as (
    select
        run_id, attempt, o['valid_targets'] as targets, o['tgt_vocab'] as vocabulary_file,
        option_count(o['reported.valid_examples']) as valid_examples
    from attempt_options
),

-- A piece of a log with no dump goes on with the settings before it.
in_force as (
    select
        run_id,
        any_value(best_attempt) as best_attempt,
        any_value(higher_is_better) as higher_is_better,
        max(attempt) filter (first_step is not null) as last_trained,
        max(attempt) as last_attempt,
        arg_max(valid_data, rank) as sources,
        arg_max_null(targets, rank) filter (valid_data is not null) as targets,
        arg_max(src_vocab_size, rank) as source_words,
        arg_max(tgt_vocab_size, rank) as target_words,
        arg_max(vocabulary_file, rank) as vocabulary_file,
        arg_max(valid_examples, rank) as valid_examples,
        arg_max(architecture, rank) as model_kind,
        arg_max(label_smoothing, rank) as smoothing
    from (
        select
            run_id, attempt, first_step, best_attempt, higher_is_better,
            if(attempt > best_attempt, attempt - 1e9, attempt) as rank
        from attempts
        left join scoring_attempts using (run_id)
    )
    left join settings using (run_id, attempt)
    left join options using (run_id, attempt)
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
        )[1] as model_folder
    from runs
),

validation_files as (
    select
        in_force.*,
        toolkit,
        path,
        folder,
        list_transform(
            list_filter(
                if(starts_with(sources, '['), try_cast(sources as varchar[]), [sources]) || [targets],
                lambda file: file is not null
            ),
            lambda file: plain_path(case
                when in_temporary_folder(file) then without_job_folders(file)
                when not regexp_matches(file, '^([/~$]|\w+:)') then concat(folder[:-length(model_folder) - 1], file)
                else file
            end)
        ) as files
    from in_force
    inner join launch_folders using (run_id)
),

-- The pattern of a language pair is slow to compile, so one call serves the four texts.
named_files as (
    select
        *,
        regexp_matches(files[1], '^([/~$]|\w+:)') as absolute,
        regexp_extract(files[1], '([^/]+/)?[^/]*$') as file_in_folder,
        list_transform(
            [files[1], array_to_string(string_split(path, '/')[-4:], '/'), parse_filename(files[1]), file_in_folder],
            lambda text: language_pair(text)
        ) as pairs
    from validation_files
),

validation_data as (
    select
        *,
        -- A relative path can mean another file in another project.
        if(absolute, pairs[1], coalesce(pairs[1], pairs[2])) as pair,
        pairs[3] is not null as file_names_pair,
        pairs[4] is not null as folder_names_pair,
        case
            when absolute or (len(files) > 0 and pair is not null) then 'path'
            when len(files) > 0 then 'relative path'
            -- A trainer that is handed its data names no files, and a pretrained vocabulary says nothing of the corpus.
            when tunes_any_model then if(valid_examples is null or model_kind is null, null, 'size')
            -- Vocabularies that were not cut to a size are as good as a checksum of the corpus.
            when source_words % 100 > 10 and target_words % 100 > 10 then 'vocabulary'
        end as basis
    from named_files
    left join (select toolkit, tunes_any_model from toolkits) using (toolkit)
)

select
    run_id,
    coalesce(best_attempt, last_trained, last_attempt) as attempt,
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
            if(file_names_pair, regexp_extract(files[1], '[^/]*$'), file_in_folder),
            if(folder_names_pair, null, ' (' || pair || ')')
        )
    end as validation_name,
    if(basis = 'vocabulary', null, target_words) as vocabulary,
    -- The trainers that print their micro-batch also smooth the validation loss.
    (
        toolkit, coalesce(target_words::varchar, vocabulary_file),
        if(run_id in (select run_id from steps where micro_batch_tokens is not null), smoothing, null)
    )::varchar as loss_key
from validation_data
left join (
    select run_id, max(finite(value)) as best_bleu from validations where is_bleu(metric) and not superseded group by 1
) using (run_id)
