-- One row per process, with how it began and how far it got over all of its files. `position` is its place in time.
-- key: process
with totals as materialized (
    select
        process,
        min(toolkit) as toolkit,
        arg_min(version, if(launch = process, 0, precedence)) filter (launch = process or events_hold_more) as version,
        sum(rows)::bigint as rows,
        min(first_step) as first_step,
        -- A history may go on into later processes.
        max(least(reached, through_step)) as reached,
        max(saved_step) as saved_step,
        max(checkpoint_step) as checkpoint_step,
        arg_min(interval, precedence) as interval,
        arg_min(model_path, if(launch = process, 0, precedence)) as model_path,
        arg_min(model, if(launch = process, 0, precedence)) as model,
        arg_min(first_loss, if(launch = process, -1, first_step)) as first_loss,
        arg_max(last_loss, 2 * last_step - tensorboard::integer) as last_loss,
        coalesce(max(ended_at) filter (not tensorboard), max(ended_at)) as ended_at,
        max(modified_at) as modified_at,
        -- These stand in where the log has no clock.
        min(started_at) filter (events_hold_more) as events_started_at,
        min(first_progress_at) filter (events_hold_more) as first_event_at,
        max(last_progress_at) filter (events_hold_more) as last_event_at,
        max(ended) filter (through_step is null) as ended,
        max(planned_steps) as planned_steps,
        arg_min(valid_every, precedence) as valid_every,
        bool_or(rates_count_source) as rates_count_source
    from located_launches
    inner join process_launches using (launch)
    left join (select history as launch, through_step from history_segments where history = teller) using (launch)
    left join (select toolkit, events_hold_more from toolkits) using (toolkit)
    -- A validation log goes on through later processes.
    where launch = original and ((part is distinct from 'scores' and not is_history) or launch = process)
    group by process
),

-- Within a file the lines give the order, whatever daylight saving does to the clock. With no clock, steps do.
positions as (
    select
        process,
        row_number() over (order by clock nulls first, file_step, file_reached, line, content_key, precedence)
            as position
    from (
        select
            process, line, content_key, precedence,
            coalesce(started_at, events_started_at) as began_at,
            coalesce(max(began_at) over (in_file order by line), min(began_at) over in_file) as clock,
            arg_min(coalesce(totals.first_step, resume_step), line) over in_file as file_step,
            max(totals.reached) over in_file as file_reached
        from totals
        inner join located_launches on process = launch
        window in_file as (partition by source)
    )
),

with_first_launch as (
    select
        totals.* exclude (events_started_at, first_event_at, last_event_at),
        launch, source, path, line, folder, stem, digest, present, tensorboard, family, host, process_name,
        seen, headed, interleaved, file_ended_at, first_score_step,
        coalesce(started_at, events_started_at) as started_at,
        coalesce(first_progress_at, first_event_at) as first_progress_at,
        coalesce(last_progress_at, last_event_at) as last_progress_at,
        dump, recipe, data, vocabulary, resumes, resume_step, loaded, pretrained, batch_size, micro_tokens,
        micro_sentences, window_sentences, first_corpus
    from totals
    inner join located_launches on process = launch
)

select
    *,
    -- The step that it began from. The first progress line comes at most one interval later.
    coalesce(resume_step, first_step - ceil(coalesce(interval, 0))::bigint, first_score_step - 1) as base_step,
    case
        when resume_step is not null then resume_step > 0
        when first_step is not null then first_step > coalesce(1.5 * interval, if(resumes or not headed, 0, first_step))
        else resumes or (not headed and reached is not null)
    end as continues,
    -- A counter that is reset starts near 0. A step just below the checkpoint's is another job's line in the same file.
    coalesce(first_step < resume_step and first_step <= coalesce(2 * interval, first_step), false) as resets_counter,
    reached is null as idle
from with_first_launch
inner join positions using (process)
