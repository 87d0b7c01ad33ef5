-- One row per attempt. OpenNMT never says that it has finished, and Marian never that it stopped early.
-- key: run_id, attempt
with endings as (
    select process, kind, text, path, line
    from fatal_marks
    qualify row_number() over (
        partition by process
        order by
            list_position([
                'early_stopping', 'finished', 'nothing_to_do', 'time_limit', 'out_of_memory', 'divergence', 'interrupt',
                'error', 'signal'
            ], kind),
            distance, piece, line
    ) = 1
),

mark_totals as (
    select
        process,
        max(step) filter (kind = 'save') as saved_step,
        max(step) filter (kind in ('finished', 'early_stopping')) as closing_step,
        bool_or(kind = 'optimizer_reset') as optimizer_reset,
        min(logged_at) filter (kind = 'loop_start') as loop_started_at,
        arg_max((path, line), (piece, line)) as last_place
    from marks
    group by process
),

score_totals as (
    select
        process,
        min(step) as first_step,
        max(step) as last_step,
        -- Marian watches its first metric, unless early-stopping-on says otherwise.
        arg_max(stalled, (step, -line)) as first_stalled,
        arg_max(stalled, (step, stalled)) as most_stalled,
        arg_max((path, line), (step, line)) as last_place
    from scores
    group by process
),

-- The formats that count epochs announce their last one, and validate at the end of each.
planned_epochs as (
    select
        run_id,
        attempt,
        sum(try_cast(value as integer) - (key = 'reported.first_epoch')::integer) as last_epoch
    from given_options
    where key in ('reported.last_epoch', 'reported.epochs', 'reported.first_epoch')
    group by run_id, attempt
),

step_totals as (
    select
        run_id, attempt, round(sum(seconds), 6) as seconds, max(epoch) as epoch,
        arg_max(path, step) as path, arg_max(line, step) as line
    from steps
    group by run_id, attempt
),

attempt_facts as (
    select
        own.*,
        mark_totals,
        score_totals,
        step_totals,
        endings,
        settings,
        stops_on_any,
        early_stop_looks_finished,
        greatest(progress.last_step, score_totals.last_step, saved_step, closing_step) as last_reached,
        coalesce(progress.planned_steps, settings.max_steps + step_offset) as planned,
        list_max(list_filter(
            [mark_totals.last_place, score_totals.last_place, (step_totals.path, step_totals.line)],
            lambda place: place[1] = coalesce(step_totals.path, own.path)
        )) as last_place,
        saved_step >= planned or (endings.kind is null and last_reached >= planned)
        or (step_totals.epoch >= last_epoch and score_totals.last_step >= progress.last_step)
        -- A save off the usual grid, with nothing after it, is the one that ends a pass over the data.
        or (endings.kind is null and saved_step = last_reached and saved_step > 1
            and (saved_step - step_offset) % settings.save_every != 0
            and not announces_end and saved_step != coalesce(resumed_from, 0) + 1) as completed
    from linked_attempts as own
    inner join attempt_progress as progress using (process)
    left join mark_totals using (process)
    left join score_totals using (process)
    left join endings using (process)
    left join step_totals using (run_id, attempt)
    left join planned_epochs using (run_id, attempt)
    left join (
        select run_id, attempt, bool_or(value = 'any') as stops_on_any
        from given_options
        where key in (select key from option_keys where setting = 'early_stopping_on')
        group by run_id, attempt
    ) using (run_id, attempt)
    left join (select toolkit, announces_end, early_stop_looks_finished from toolkits) using (toolkit)
    left join settings using (run_id, attempt)
)

select
    run_id,
    attempt,
    path,
    line,
    version,
    host,
    least(first_step + step_offset, score_totals.first_step) as first_step,
    last_reached as last_step,
    resumed_from,
    step_offset,
    overwrites_step,
    planned as planned_steps,
    if(mark_totals.optimizer_reset or resets_counter, true, null) as optimizer_reset,
    overlaps_attempt,
    case
        when endings.kind = 'finished' and early_stop_looks_finished
            and if(stops_on_any, score_totals.most_stalled, score_totals.first_stalled) >= settings.early_stopping
            then 'early_stopping'
        when endings.kind = 'nothing_to_do' or (completed and endings.kind is distinct from 'early_stopping')
            then 'finished'
        else endings.kind
    end as ended_by,
    if(ended_by = 'finished' and endings.kind not in ('finished', 'nothing_to_do'), null, endings.text) as end_text,
    if(end_text is null, coalesce(last_place[1], path), endings.path) as end_path,
    if(end_text is null, coalesce(last_place[2], line), endings.line) as end_line,
    started_at,
    ended_at,
    coalesce(if(ended_at >= started_at, seconds_between(started_at, ended_at), null), step_totals.seconds) as seconds,
    if(headed, seconds_between(started_at, mark_totals.loop_started_at), null) as startup_seconds,
    settings.nominal_batch,
    settings.batch_unit,
    settings.devices,
    settings.accumulation,
    settings.sync_mode,
    joined_by
from attempt_facts
