-- The validation scores of each attempt, each once and with its step.
with placed as (
    select
        run_id, process, piece, scores_only, tensorboard, path, line, metric, value, stalled, step,
        logged_at + clock_shift as logged_at,
        coalesce(if(line > progress_line, after_step, null), previous_step) as after_step
    from raw_scores
    inner join batch_sections using (source, section)
),

-- A validation log goes on through restarts, so its scores go to the attempt that was running.
owned as (
    select * from placed where not scores_only or tensorboard
    union all
    select apart.* replace (coalesce(running.process, apart.process) as process, 1 << 20 as piece)
    from (
        from (from placed where scores_only and not tensorboard)
        anti join (from placed where not scores_only) using (run_id, step, metric, logged_at)
    ) as apart
    asof left join (select run_id, process, started_at from batch_attempts) as running
        on apart.run_id = running.run_id and apart.logged_at >= running.started_at
),

undoubled as (
    select * from owned
    qualify row_number() over (
        partition by process, coalesce(step, after_step), metric, if(step is null, value, null) order by piece, line
    ) = 1
),

-- OpenNMT-py prints no step with a score, but validates at multiples of valid_steps.
stepped as (
    select
        undoubled.* exclude (step),
        attempt,
        step_offset + coalesce(
            step,
            max(step) over (partition by process, piece, after_step),
            valid_every * (
                ceil(coalesce(after_step, if(resets_counter or not continues, 0, resume_step) + 1) / valid_every)::bigint
                + row_number() over (partition by process, piece, after_step, metric order by undoubled.line) - 1
            ),
            after_step
        ) as step
    from undoubled
    inner join (
        select process, attempt, step_offset, valid_every, resets_counter, continues, resume_step from batch_attempts
    ) using (process)
)

select * replace (after_step + step_offset as after_step) from stepped
inner join (select process, step_offset from batch_attempts) using (process)
qualify not tensorboard or bool_and(tensorboard) over (partition by process, step)
