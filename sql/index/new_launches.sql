-- One row per launch in the new sources: all that one process wrote to one file. Stored as index_launches.
-- key: launch
with section_launches as (
    select
        source,
        section,
        (source << 32) + coalesce(first_section, start) as launch,
        interleaved is true as interleaved,
        -- OpenNMT-tf also restores checkpoints and dumps its config for evaluation and averaging.
        coalesce(min(first_work_line) over (partition by launch), 1 << 62::bigint) as work_line
    from section_starts
    left join (from rewound_sections union all by name select *, true as interleaved from concurrent_sections)
        using (source, section)
),

totals as (
    select
        launch,
        any_value(source) as source,
        list(section order by section) as sections,
        coalesce(min(first_line) filter (section > 0), min(first_line)) as line,
        min(work_line) as work_line,
        min(progress_line) as progress_line,
        coalesce(
            min(mark_toolkit) filter (mark_toolkit not in (select family from toolkits)),
            min(progress_toolkit), arg_min(mark_toolkit, section), min(score_toolkit)
        ) as toolkit,
        arg_min(version, section) as version,
        arg_min(host, section) as host,
        arg_min(process_name, section) as process_name,
        count(phase) filter (not rewinds and section < work_line) > 0 as headed,
        coalesce(bool_or(trains), false) as trains,
        coalesce(bool_or(trains_by_stamp), false) as trains_by_stamp,
        coalesce(bool_or(other_tool), false) as other_tool,
        coalesce(bool_or(raised), false) as raised,
        bool_or(interleaved) as interleaved,
        -- It shows losses without steps, or steps without losses, up to `shown_step`.
        coalesce(bool_or(stepless), false) as stepless,
        max(shown_step) as shown_step,
        sum(rows)::bigint as rows,
        sum(scores)::bigint as scores,
        coalesce(sum(marks), 0)::bigint as marks,
        min(first_step) as first_step,
        max(last_step) as last_step,
        min(first_score_step) as first_score_step,
        max(last_score_step) as last_score_step,
        max(saved_step) as saved_step,
        max(checkpoint_step) as checkpoint_step,
        greatest(max(last_step), max(last_score_step), max(saved_step)) as reached,
        coalesce(
            (max(last_step) - min(first_step)) / nullif(sum(rows) - 1, 0), max(report_every), any_value(source_interval)
        ) as interval,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        arg_min(first_progress_at, section) as first_progress_at,
        arg_max(last_progress_at, section) as last_progress_at,
        arg_min(first_loss, section) as first_loss,
        arg_max(last_loss, section) as last_loss,
        arg_min(first_elapsed, section) as first_elapsed,
        arg_max(last_elapsed, section) as last_elapsed,
        arg_min(first_score_at, section) as first_score_at,
        arg_max(last_score_at, section) as last_score_at,
        arg_min(first_score, section) as first_score,
        arg_max(last_score, section) as last_score,
        arg_min(opening, section) as opening,
        arg_max(closing, section) as closing,
        bit_xor(checksum) as checksum,
        bit_xor(dump) filter (section < work_line) as dump,
        bit_xor(recipe) filter (section < work_line) as recipe,
        -- What tells the tasks of a sweep apart, whichever other options a resume changes.
        if(count(train_data) > 0, hash(arg_min(train_data, section), arg_min(seed, section)), null) as data,
        without_job_folders(arg_min(first_corpus, section)) as first_corpus,
        arg_min(src_vocab_size, section) || ' ' || arg_min(tgt_vocab_size, section) as vocabulary,
        bool_or(detailed) as detailed,
        coalesce(bool_or(resume_line < work_line), false) as resumes,
        arg_min(resume_step, section) filter (resume_line < work_line) as resume_step,
        arg_min(loaded, section) filter (resume_line < work_line) as loaded,
        arg_min(pretrained, section) as pretrained,
        coalesce(arg_min(configured_model, section), model_of(arg_min(saved, section))) as model_path,
        case
            when bool_or(finished) then 'well'
            when max(ending_line) > coalesce(max(last_progress_line), 0) then 'otherwise'
        end as ended,
        -- The first word of the end. A log file lacks what a shell or a scheduler then adds to stderr.
        if(ended = 'otherwise', arg_max(ending, section), null) as ending,
        arg_max(exception, section) as exception,
        max(planned_steps) as planned_steps,
        max(valid_every) as valid_every,
        max(batch_size) as batch_size,
        arg_max(micro_tokens, rows) as micro_tokens,
        arg_max(micro_sentences, rows) as micro_sentences,
        arg_max(window_sentences, rows) as window_sentences,
        coalesce(bool_or(rates_count_source), false) as rates_count_source,
        any_value(source_has_work) as source_has_work
    from sections
    inner join section_launches using (source, section)
    inner join source_totals using (source)
    group by launch
),

verdicts as materialized (
    select
        *,
        case
            -- Any TensorFlow 1 estimator prints a bare loss and step.
            when rows > 0 then detailed or headed or not shares_progress_lines
            when trains and (headed or trains_by_stamp or raised) then true
            when other_tool then false
            -- A log that holds only an error is a failed start, if the error is a trainer's or the user asks about it.
            when ended = 'otherwise' and (raised or (named and not source_has_work)) then true
            when trains then false
            when scores_prove_training and (scores > 0 or (process_name is not null and ended is not null)) then true
            when new_sources.kind = 'tensorboard' then true
        end as is_training
    from totals
    left join (select toolkit, scores_prove_training, shares_progress_lines, loss_digits from toolkits)
        using (toolkit)
    inner join (select source, kind, seen, grew_from, named from new_sources) as new_sources using (source)
)

select
    verdicts.* exclude (
        trains, trains_by_stamp, raised, detailed, scores_prove_training, shares_progress_lines, is_training, kind,
        seen, grew_from, named, loss_digits, source_has_work
    ) replace (to_digits(first_loss, loss_digits) as first_loss, to_digits(last_loss, loss_digits) as last_loss),
    -- A start that ended too soon to tell counts as training in a file that holds training.
    coalesce(
        is_training,
        (headed or (toolkit is not null and ended is not null))
            and verdicts.source in (select source from verdicts where is_training),
        false
    ) as training,
    coalesce(earlier.seen, verdicts.seen) as seen
from verdicts
left join (select source, line, min(seen) as seen from stored_launches group by source, line) as earlier
    on coalesce(verdicts.grew_from, verdicts.source) = earlier.source and verdicts.line = earlier.line
where verdicts.line is not null
