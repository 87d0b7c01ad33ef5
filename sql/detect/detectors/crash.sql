-- An attempt was ended by an error, the scheduler or a kill, its log breaks off short of the planned end, or it never
-- made a step. Attempts that ended alike are one finding, and docs/failures.md says how its cause is found.
-- severity: critical if an error ended the run; warning if it was killed, hung on several devices, or crashed while
-- training and was resumed; info for a stop by hand, a trial that hardly began, a model that was already lost or had
-- stopped improving, a failed start or a kill that another launch followed, and a lack of memory or a missing file in
-- a run that later finished.
-- needs: crashes
with advised_crashes as (
    select
        *,
        case
            when latest.overcome or latest.status = 'running' or useless then '.'
            when saved_step is not null or latest.resumed_from > 0 then ', then resume.'
            else ', then start again.'
        end as next_move,
        coalesce(latest.broken.advice, latest.remedy, case ending
            when 'error' then 'Read the lines around the error and mend the cause' || next_move
            when 'time_limit' then 'Ask for more time or let the job requeue itself' || next_move
            when 'signal' then 'If nobody stopped it, look in the scheduler''s log for the reason' || next_move
            when 'silence'
                then 'If nobody stopped it, look for the out-of-memory killer (dmesg) or a lost node' || next_move
        end) as remedy,
        -- Without the place in the C++ source, and the advice of the library.
        shortened(regexp_replace(latest.end_text, ' - /\S+:\d+.*| If reserved .*| Search for `.*', ''), 260) as quote
    from crashes
)

select
    run_id,
    if(row_number() over (partition by run_id, ending order by first.attempt) = 1, ending, concat(ending, ' ', cause))
        as incident,
    severity,
    first.attempt,
    latest.attempt as latest_attempt,
    times as occurrences,
    if(first.unplaced, null, first.at_step) as step,
    if(first.unplaced, null, steps) as steps,
    coalesce(latest.broken.rule, cause) as likely_cause,
    concat(
        case ending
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
            when trained then ' at ' || step_list(crashes.steps)
            when first.unplaced then ' with no progress line in its log'
            when crashes.steps = [0] then ' before its first progress line'
            else ' while starting from ' || step_list(crashes.steps)
        end,
        if(times > len(crashes.steps) and len(crashes.steps) > 1, ' (some more than once)', null),
        if(
            trained and times = 1 and first.planned_steps > first.last_step, format(' of {}', first.planned_steps), null
        ),
        if(ending = 'gpu', ' on ' || nullif(name_list(hosts), ''), null),
        '.',
        coalesce(
            ' The config has a fault that explains it: ' || latest.broken.summary, ' ' || nullif(latest.explanation, '')
        ),
        if(
            not latest.trained and ending in ('error', 'out_of_memory')
                and cause is distinct from 'memory_after_change',
            ' Changed since it last trained: ' || array_to_string(latest.edits[:3], '; ') || '.',
            null
        ),
        case
            when latest.overcome then ' A later attempt got past it.'
            when useless then null
            when trained and saved_step is not null then format(' The last checkpoint is from step {}.', saved_step)
            when trained and has_saved then ' No checkpoint that is left is sound.'
            when trained then ' The log shows no checkpoint.'
        end,
        if(ending != 'interrupt' and cause is distinct from 'signal', ' The log says: ' || quote, null)
    ) as summary,
    case
        when severity = 'info' and (latest.overcome or hopeless) then null
        when latest.toolkit is not null then remedy
        -- With no toolkit there are no names of options.
        else list_reduce(
            regexp_extract_all(remedy, '<[a-z_]+>'),
            lambda text, mark: replace(text, mark, 'the ' || replace(mark[2:-2], '_', ' ') || ' option'),
            remedy
        )
    end as advice,
    first.end_path as path,
    first.end_line as line,
    first.ended_at as logged_at
from advised_crashes as crashes
