-- One row per section of a log (see read/rows.py), with what is needed to place it in a run.
-- key: source, section
with progress as (
    select
        source,
        section,
        min(toolkit) as progress_toolkit,
        count(*) as rows,
        min(step) as first_step,
        max(step) as last_step,
        min(line) as first_line,
        max(line) as last_progress_line,
        arg_min(logged_at, line) as first_at,
        arg_max(logged_at, line) as last_at,
        epoch(first_at) - arg_min_null(window_seconds, line) as window_opened,
        -- Its lines cover more time than has passed, allowing for stamps that are cut to whole seconds.
        sum(window_seconds) > epoch(last_at) - window_opened + 2 * count(*) as mixes_jobs,
        arg_min(loss, line) as first_loss,
        arg_max(loss, line) as last_loss,
        arg_min(elapsed_seconds, line) as first_elapsed,
        arg_max(elapsed_seconds, line) as last_elapsed,
        arg_min(progress_hash(step, loss, logged_at, tgt_tok_s), line) as opening,
        arg_max(progress_hash(step, loss, logged_at, tgt_tok_s), line) as closing,
        bit_xor(progress_hash(step, loss, logged_at, tgt_tok_s)) as checksum,
        count(coalesce(lr, src_tok_s, tgt_tok_s, epoch)) > 0 as detailed,
        max(planned_steps) as planned_steps,
        avg(greatest(micro_src_tokens, micro_tgt_tokens)) as micro_tokens,
        avg(micro_sentences) as micro_sentences,
        avg(window_sentences) as window_sentences
    from raw_progress
    group by source, section
),

scores as (
    select
        source,
        section,
        min(toolkit) as score_toolkit,
        count(*) as scores,
        min(step) as first_score_step,
        max(step) as last_score_step,
        min(line) as first_line,
        min(logged_at) as first_at,
        max(logged_at) as last_at,
        -- Text and TensorBoard agree on a perplexity to a few digits.
        coalesce(
            arg_min(value, line) filter (metric = 'perplexity' or has_validation_log),
            to_digits(arg_min(value, line) filter (loss_digits > 0 and suffix(metric, 'loss')), any_value(loss_digits))
        ) as first_score,
        arg_max(value, line) filter (metric = 'perplexity' or has_validation_log) as last_score
    from raw_scores
    left join toolkits using (toolkit)
    group by source, section
),

marks as (
    select
        source,
        section,
        count(*) as marks,
        min(line) as first_line,
        min(if(not training, null, logged_at)) as first_at,
        max(if(not training, null, logged_at)) as last_at,
        min(line) filter (kind = 'save') as save_line,
        max(coalesce(step, after_step)) filter (kind = 'save') as checkpoint_step,
        max(step) filter (kind = 'save') as saved_step,
        arg_min(detail, line) filter (kind = 'save') as saved,
        arg_min(detail, line) filter (kind in ('corpus_pass', 'shard')) as first_corpus
    from raw_marks
    group by source, section
),

-- What the marks say of a start or an end. Most marks are routine, and are spared these aggregates.
messages as (
    select
        source,
        section,
        -- A toolkit prints many of its family's lines, so one line of its own gives it away.
        arg_min(toolkit, (toolkit = family, toolkit))
            filter (phase is not null or training or is_ending(kind) or raised) as mark_toolkit,
        max(phase) as phase,
        bool_or(kind = 'start') as announces_start,
        bool_or(kind = 'rewind') as rewinds,
        max(logged_at) filter (phase is not null) as header_at,
        max(detail) filter (kind = 'header' and phase = 1) as process_name,
        bool_or(training) as trains,
        bool_or(training and logged_at is not null) as trains_by_stamp,
        bool_or(not training) as other_tool,
        bool_or(raised) as raised,
        bool_or(kind = 'stepless') as stepless,
        max(step) filter (kind = 'stepless') as shown_step,
        min(line) filter (kind = 'resume') as resume_line,
        arg_min(step, line) filter (kind = 'resume') as resume_step,
        arg_min(detail, line) filter (kind = 'resume') as loaded,
        arg_min(detail, line) filter (kind = 'pretrained') as pretrained,
        max(line) filter (is_ending(kind) and kind != 'exception' or kind = 'traceback') as ending_line,
        -- What a scheduler calls a time limit, the trainer calls a signal. An exception may be a validation script's.
        arg_min(if(kind in ('time_limit', 'interrupt'), 'signal', kind), (kind = 'exception' and runs_scripts, line))
            filter (is_ending(kind) and after_step = last_step) as ending,
        arg_max(hash(text), line) filter (kind = 'exception') as exception,
        bool_or(kind = 'finished') as finished
    -- An error that came from a toolkit's trainer, or from code that its tools share.
    from (select *, kind = 'raised' and training is not false as raised from raw_marks)
    left join (select toolkit, family from toolkits) using (toolkit)
    left join (
        select source, section, last_step, validates_by_script as runs_scripts
        from progress
        left join toolkits on progress_toolkit = toolkit
    ) using (source, section)
    where kind not in ('save', 'epoch', 'validation', 'corpus_pass') or training is not null or phase is not null
    group by source, section
),

key_settings as (
    select key, min(setting) as setting
    from option_keys
    where setting in ('model_path', 'report_every', 'train_data', 'seed', 'log_file', 'max_steps', 'stop_after')
    group by key
),

options as (
    select
        source,
        section,
        bit_xor(hash(key, value)) filter (not starts_with(key, 'reported.')) as dump,
        -- The dump without what a resubmission changes by itself, or only to train for longer.
        bit_xor(hash(key, lasting_value)) filter (
            not (starts_with(key, 'reported.') or key in ('version', 'devices', 'tempdir') or ends_with(key, 'log'))
            and coalesce(setting not in ('log_file', 'max_steps', 'stop_after'), true)
        ) as recipe,
        max(hash(lasting_value)) filter (setting = 'train_data') as train_data,
        max(value) filter (setting = 'seed') as seed,
        max(value) filter (key = 'reported.src_vocab_size') as src_vocab_size,
        max(value) filter (key = 'reported.tgt_vocab_size') as tgt_vocab_size,
        max(value) filter (setting = 'model_path') as configured_model,
        max(try_cast(value as bigint)) filter (setting = 'report_every') as report_every,
        max(value) filter (key = 'reported.version') as version,
        max(value) filter (key = 'reported.host') as host,
        max(nullif(try_cast(value as integer), 0)::bigint) filter (key = 'reported.valid_every') as valid_every,
        max(try_cast(value as bigint)) filter (key = 'reported.batch_size') as batch_size,
        bool_or(key = 'reported.rate_counts') as rates_count_source
    from (
        select
            * replace (if(contains(value, '***'), without_fingerprints(value), value) as value),
            -- A job often copies its data to a folder that is named after the job's number.
            if(
                contains(value, '/'), regexp_replace(without_fingerprints(value), '\d{6,}|tmp\.\w+', '', 'g'), value
            ) as lasting_value
        from raw_options
        where section is not null
    )
    left join key_settings using (key)
    group by source, section
)

select
    source,
    section,
    progress.* exclude (source, section, rows, first_line, first_at, last_at),
    scores.* exclude (source, section, scores, first_line, first_at, last_at),
    marks.* exclude (source, section, first_line, first_at, last_at),
    messages.* exclude (source, section),
    options.* exclude (source, section),
    coalesce(rows, 0) as rows,
    coalesce(scores.scores, 0) as scores,
    least(progress.first_line, scores.first_line, marks.first_line) as first_line,
    least(progress.first_line, scores.first_line, save_line) as first_work_line,
    progress.first_line as progress_line,
    scores.first_at as first_score_at,
    scores.last_at as last_score_at,
    progress.first_at as first_progress_at,
    progress.last_at as last_progress_at,
    least(progress.first_at, scores.first_at, marks.first_at) as started_at,
    greatest(progress.last_at, scores.last_at, marks.last_at) as ended_at
from progress
full join scores using (source, section)
full join (marks left join messages using (source, section)) using (source, section)
full join options using (source, section)
semi join new_sources using (source)
