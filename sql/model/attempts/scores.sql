-- The validation scores of each attempt, each once and with its step.
-- key: process, piece, path, line, metric
with score_lines as (
    select
        run_id, attempt, process, step_offset, piece, scores_only and not tensorboard as apart,
        tensorboard or events_first as fills_in, events_first, path, line, metric, value, stalled,
        step,
        logged_at + clock_shift as logged_at,
        coalesce(if(line > progress_line, after_step, null), previous_step) as after_step
    from raw_scores
    inner join linked_sections using (source, section)
    where (not apart or (raw_scores.logged_at >= scores_from) is not false) and in_segment(step, from_step, to_step)
),

-- A validation log goes on through restarts, so a score that only it has goes to the attempt that was running.
attempt_scores as (
    select * from score_lines where not apart
    union all
    select own.* replace (
        coalesce(running.attempt, own.attempt) as attempt,
        coalesce(running.process, own.process) as process,
        coalesce(running.step_offset, own.step_offset) as step_offset,
        piece + (1 << 20) as piece
    )
    from (
        from (from score_lines where apart) as repeated
        anti join (from score_lines where not apart) as logged
            on repeated.run_id = logged.run_id and repeated.step = logged.step and repeated.metric = logged.metric
            -- A script's scores have no time if they are the first lines of the validation log.
            and coalesce(repeated.logged_at = logged.logged_at, repeated.value = logged.value)
    ) as own
    asof left join linked_attempts as running
        on own.run_id = running.run_id and own.logged_at >= running.started_at
),

first_places as (
    select process, metric, min((piece::bigint << 36) + line) as place
    from attempt_scores
    group by process, metric, coalesce(step, after_step), value
),

distinct_scores as (
    select * from attempt_scores
    semi join first_places
        on attempt_scores.process = first_places.process and attempt_scores.metric = first_places.metric
        and (piece::bigint << 36) + line = place
),

-- A score that names no step is of the next multiple of the validation interval.
scores_with_steps as (
    select * from distinct_scores where step is not null
    union all
    select own.* replace (coalesce(
        beside.step,
        valid_every * (
            ceil(
                coalesce(own.after_step, if(resets_counter or not continues, 0, resume_step) + 1) / valid_every
            )::bigint
            + row_number() over (partition by own.process, own.piece, own.after_step, metric order by own.line) - 1
        ),
        own.after_step
    ) as step)
    from (from distinct_scores where step is null) as own
    inner join (select process, valid_every, resets_counter, continues, resume_step from linked_attempts)
        using (process)
    left join (select process, piece, after_step, max(step) as step from distinct_scores group by all) as beside
        using (process, piece, after_step)
),

preferred_scores as (
    select * from scores_with_steps where not fills_in
    union all
    select * from (from scores_with_steps where fills_in)
    anti join (from scores_with_steps where not fills_in) using (process, step)
    qualify piece = min(piece) over (partition by process, step, metric) or not events_first
)

select
    run_id, attempt, process, piece, path, line, logged_at, metric, value, stalled,
    step + step_offset as step,
    after_step + step_offset as after_step
from preferred_scores
