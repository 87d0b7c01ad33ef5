-- The table that detectors insert into, by column name. Only run_id and summary are required.
-- key: none
select
    null::varchar as run_id,
    null::varchar as kind,
    null::varchar as incident,  -- Tells a run's findings of one kind apart for good. Default: the step.
    null::varchar as severity,  -- Default: warning.
    null::integer as attempt,
    null::bigint as step,
    null::bigint as end_step,
    null::bigint[] as steps,
    null::integer as occurrences,  -- How many separate times it happened. Default: counted from steps.
    null::integer as latest_attempt,  -- The attempt in which the latest occurrence began. Default: attempt.
    null::varchar as metric,
    null::varchar as direction,  -- Default: from before and after.
    null::double as before,
    null::double as after,
    null::varchar[] as aligned_with,
    null::varchar as likely_cause,
    null::varchar as summary,
    null::varchar as advice,  -- <setting> stands for the toolkit's own option, by the settings of option_keys.
    null::bigint as shown_at,  -- The step whose progress or validation line is the place. Default: step.
    null::varchar as path,
    null::bigint as line,
    null::timestamp as logged_at
limit 0
