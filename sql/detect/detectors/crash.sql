-- An attempt was ended by an error, the scheduler or a kill, or its log breaks off short of the planned end.
-- Attempts that ended alike are one finding.
-- severity: critical if an error ended the run; warning if it was killed, or crashed while training and was resumed;
-- info for a stop by hand, a trial that hardly began, a model that was already lost or had stopped improving, a failed
-- start or a kill that another attempt followed, and a lack of memory or a missing file in a run that later finished.
-- needs: crashes
with next_moves as (
    select
        *,
        case
            when latest.overcome or latest.status = 'running' or useless then '.'
            when saved_step is not null or latest.resumed_from > 0 then ', then resume.'
            else ', then start again.'
        end as next_move
    from crashes
)

select
    run_id,
    cause as incident,
    severity,
    first.attempt,
    latest.attempt as latest_attempt,
    times as occurrences,
    first.at_step as step,
    steps,
    concat(
        case cause
            when 'out_of_memory' then 'Ran out of memory'
            when 'disk' then 'Could not write to disk'
            when 'file' then 'Stopped on a missing file'
            when 'gpu' then 'Crashed on a GPU error'
            when 'error' then 'Crashed'
            when 'time_limit' then 'Hit the scheduler''s time limit'
            when 'signal' then 'Was stopped by a signal'
            when 'interrupt' then 'Was interrupted by hand'
            else 'The log breaks off with no message'
        end,
        case when times = 2 then ' twice,' when times > 2 then format(' {} times,', times) end,
        case
            when trained then ' at ' || step_list(steps)
            when steps = [0] then ' before its first progress line'
            else ' while starting from ' || step_list(steps)
        end,
        if(
            trained and times = 1 and first.planned_steps > first.last_step, format(' of {}', first.planned_steps), null
        ),
        '.',
        case
            when latest.overcome then ' A later attempt got past it.'
            when useless then null
            when trained and saved_step is not null then format(' The last checkpoint is from step {}.', saved_step)
            when trained then ' The log shows no checkpoint.'
        end,
        if(
            cause not in ('signal', 'interrupt'),
            ' The log says: ' || shortened(regexp_replace(latest.end_text, ' - /\S+:\d+.*', ''), 200),
            null
        )
    ) as summary,
    if(severity = 'info' and (latest.overcome or hopeless), null, case cause
        when 'out_of_memory' then coalesce(
            tips['out_of_memory'], 'Halve <batch_size> and double <accumulation>, or filter out long sentences.'
        )
        when 'disk' then 'Free space where <model_path> is written, and check that no other job writes there.'
        when 'file' then 'Check the path. A relative one starts from the folder in which the trainer was launched.'
        when 'gpu'
            then 'Check the GPU and its driver with nvidia-smi' || next_move || ' If it recurs, try another device.'
        when 'error' then 'Read the lines around the error and mend the cause' || next_move
        when 'time_limit' then 'Ask for more time or let the job requeue itself' || next_move
        when 'signal' then 'If nobody stopped it, look in the scheduler''s log for the reason' || next_move
        when 'silence'
            then 'If nobody stopped it, look for the out-of-memory killer (dmesg) or a lost node' || next_move
    end) as advice,
    first.end_path as path,
    first.end_line as line,
    first.ended_at as logged_at
from next_moves
left join run_advice using (run_id)
