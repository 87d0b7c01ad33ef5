-- One row per attempt that did not end by itself. Its `ending` is what the log says, or `silence` if the log breaks
-- off with no message. It is `overcome` if a later attempt got further.
-- key: run_id, attempt
-- needs: runs where status in ('killed', 'unknown');
-- needs: attempts where ended_by in ('error', 'out_of_memory', 'time_limit', 'signal', 'interrupt')
-- columns: run_id run_key, overcome boolean
with rereading_attempts as (
    -- A process that goes through its data again and again is not stuck, whatever else is wrong.
    select distinct run_id, attempt, true as rereads
    from markers
    where kind in ('shard', 'corpus_pass', 'epoch')
    group by run_id, attempt, detail
    having count(*) >= 3 or max(number) filter (kind = 'corpus_pass') >= 3
),

endings as (
    select
        run_id,
        attempt,
        attempts.last_step,
        attempts.planned_steps,
        attempts.ended_at,
        resumed_from,
        end_text,
        end_path,
        end_line,
        seconds,
        devices,
        host,
        toolkit,
        family,
        status,
        followed,
        attempt = runs.attempts as is_last,
        coalesce(max(attempts.last_step) over later > coalesce(attempts.last_step, resumed_from, 0), false) as overcome,
        attempts.first_step is not null as trained,
        -- A start that made no update is placed at the step that the run had reached.
        coalesce(attempts.last_step, resumed_from, last_value(attempts.last_step ignore nulls) over so_far, 0)
            as at_step,
        -- A log that holds only an error may have been cut from any point of a training.
        not trained and at_step = 0 and has_start is null as unplaced,
        not trained and coalesce(attempts.last_step, 0) <= coalesce(resumed_from, 0) and rereads is null as stepless,
        case
            when ended_by in ('error', 'out_of_memory', 'time_limit', 'signal', 'interrupt') then ended_by
            when ended_by is not null or not is_last then null
            when status = 'killed' then 'silence'
            -- A validation log, an event file or a JSON state alone never shows an ending.
            when status = 'unknown' and not regexp_matches(end_path, 'tfevents|\.json$')
                and (stepless or (announces_end and trained and run_id in (select run_id from curve_ranges)))
                then 'silence'
        end as ending
    from attempts
    inner join runs using (run_id)
    left join toolkits using (toolkit)
    left join (select run_id, attempt, followed from attempt_starts) using (run_id, attempt)
    left join rereading_attempts using (run_id, attempt)
    left join (select distinct run_id, true as has_start from markers where kind in ('start', 'loop_start', 'resume'))
        using (run_id)
    window
        so_far as (partition by run_id order by attempt),
        later as (partition by run_id order by attempt rows between 1 following and unbounded following)
)

select * from endings where ending is not null
