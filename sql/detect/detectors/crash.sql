-- An attempt was ended by an error, the scheduler or a kill, or its log breaks off short of the planned end.
-- Attempts that ended alike are one finding.
-- severity: critical if an error ended the run; warning if it was killed, or crashed while training and was resumed;
-- info for a stop by hand, a trial that hardly began, a model that was already lost or overfitting, and a failed start
-- or a kill that another attempt followed.
with ended as (
    select
        attempts.*,
        status,
        attempt = runs.attempts as is_last,
        coalesce(max(attempts.last_step) over later > coalesce(attempts.last_step, resumed_from, 0), false) as overcome,
        attempts.first_step is not null as trained,
        -- A start that got nowhere stands where the run stood.
        coalesce(attempts.last_step, resumed_from, last_value(attempts.last_step ignore nulls) over so_far, 0)
            as at_step,
        case
            when ended_by = 'error' and regexp_matches(end_text, '(?i)no space left|quota exceeded|error saving')
                then 'disk'
            when ended_by = 'error'
                and regexp_matches(end_text, '(?i)does not exist|no such file|not be opened|FileNotFound')
                then 'file'
            when ended_by = 'error' and regexp_matches(end_text, '(?i)cuda|curand|cublas|cudnn|nccl') then 'gpu'
            when ended_by in ('error', 'out_of_memory', 'time_limit', 'signal', 'interrupt') then ended_by
            when ended_by is null and is_last
                -- A validation log alone never shows an ending.
                and (status = 'killed' or (status = 'unknown' and toolkit = 'marian' and trained and has_progress))
                then 'silence'
        end as cause
    from attempts
    inner join runs using (run_id)
    left join (select distinct run_id, true as has_progress from curve_blocks) using (run_id)
    window
        so_far as (partition by run_id order by attempt),
        later as (partition by run_id order by attempt rows between 1 following and unbounded following)
),

incidents as (
    select
        run_id,
        cause,
        count(*) as times,
        list(distinct at_step order by at_step) as steps,
        arg_min(ended, attempt) as first,
        arg_max(ended, attempt) as latest,
        bool_or(trained) as trained
    from ended
    where cause is not null
    group by run_id, cause
),

-- Whoever stops such a run means to.
failures as (
    select run_id, true as hopeless from divergences where end_step is null
    union
    select run_id, true from learning where guessing
    union
    select run_id, true from overfits
),

placed as (
    select
        *,
        case
            when latest.overcome or latest.status = 'running' then '.'
            when saved_step is not null or latest.resumed_from > 0 then ', then resume.'
            else ', then start again.'
        end as next_move
    from incidents
    left join (select run_id, max(step) as saved_step from events where kind = 'save' group by run_id) using (run_id)
)

select
    run_id,
    cause as incident,
    case
        when cause = 'interrupt' then 'info'
        when cause in ('time_limit', 'signal') and not latest.is_last then 'info'
        when cause in ('silence', 'signal') and (not trained or hopeless) then 'info'
        -- With no planned end, the log may be a copy of one that goes on.
        when cause = 'silence' and latest.status = 'unknown' then 'info'
        when cause = 'silence' and latest.last_step < getvariable('crash.trial_share') * latest.planned_steps
            and (latest.seconds >= 3600 * getvariable('lost_time.warning_hours')) is not true then 'info'
        when cause in ('silence', 'signal', 'time_limit') then 'warning'
        when latest.is_last and not latest.overcome and latest.status != 'running' then 'critical'
        when trained then 'warning'
        else 'info'
    end as severity,
    first.attempt,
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
        when 'out_of_memory' then case toolkit
            when 'marian' then 'Lower <workspace> or <max_length>, and check that no other job is on the GPU.'
            when 'opennmt-tf'
                then 'Lower <batch_size>. Keep <effective_batch> as it is: it does not decide the memory needed.'
            else 'Halve <batch_size> and double <accumulation>, or filter out long sentences.'
        end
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
from placed
inner join (select run_id, toolkit from runs) using (run_id)
left join failures using (run_id)
