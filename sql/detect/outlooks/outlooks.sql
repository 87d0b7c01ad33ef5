-- One row per unfinished run, with its `plans` and the gaps between its lines so far, from which the fleet stage tells
-- when it will end and whether it hangs.
-- key: run_id
-- needs: runs where status not in ('finished', 'stopped_early')
-- columns: run_id run_key, seconds_per_update double, planned_end bigint, early_stopping bigint, stalls_left bigint,
-- columns: earliest_stop bigint, attempt integer, status varchar, last_step bigint, ended_at timestamp,
-- columns: end_path varchar, end_line bigint, usual_gap double, longest_gap double, longest_start double,
-- columns: in_untimed_pause boolean, owes_lines boolean, may_have_ended boolean, diverged boolean, warming_up boolean
with usual_gaps as (
    -- A quantile, so that one stall in a long run does not excuse the next.
    select
        run_id,
        pause,
        quantile_disc(seconds, 0.98) as longest,
        median(seconds) as usual,
        max(updates) as updates
    from steps
    semi join plans using (run_id)
    where positive(seconds) is not null and logged_at is not null
    group by run_id, pause
),

gaps as (
    select
        run_id,
        min(usual) filter (pause is distinct from 'start') as usual_gap,
        max(longest) filter (pause is distinct from 'start') as longest_gap,
        max(longest) filter (pause = 'start') as longest_start,
        min(updates) filter (pause is distinct from 'start') as updates,
        bool_or(pause = 'validation') as has_validated
    from usual_gaps
    group by run_id
)

select
    plans.*,
    attempt,
    runs.status,
    runs.last_step,
    runs.ended_at,
    end_path,
    end_line,
    usual_gap,
    longest_gap,
    longest_start,
    -- Where the log does not tell the interval, a validation may come at any round thousand.
    attempts.first_step is null or (
        has_validated is not true and (runs.last_step + updates - 1) % coalesce(valid_every, 1000) < updates
    ) as in_untimed_pause,
    attempts.ended_by is null and (runs.last_step >= planned_end) is not true
        and (planned_end is not null or not regexp_matches(end_path, 'tfevents|\.json$')) as owes_lines,
    planned_end is null and not announces_end and run_id in (
        select run_id from events inner join runs using (run_id) where kind = 'save' and step >= last_step
    ) as may_have_ended,
    run_id in (select run_id from divergences where end_step is null) as diverged,
    coalesce(runs.last_step < warmup_steps, false) as warming_up
from plans
inner join runs using (run_id)
inner join attempts using (run_id)
left join (select run_id, valid_every, warmup_steps from run_settings) using (run_id)
left join (select toolkit, announces_end from toolkits) using (toolkit)
left join gaps using (run_id)
where attempt = runs.attempts
