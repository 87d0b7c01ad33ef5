-- The attempts of the runs that are being modelled. `process` is their key in the models below.
-- key: process
with own_attempts as (
    select
        run_processes.* replace (
            run_id::modelled_run as run_id,
            -- Marian's rate counts source words up to 1.4, which only the shape of its validation lines shows.
            version is null and bool_or(rates_count_source) over (partition by run_id) as rates_count_source,
            -- Until its first progress line, a log of Eole may look like one of OpenNMT-py.
            coalesce(min(config_toolkit) over (partition by run_id), toolkit) as toolkit
        ),
        config_source,
        config_path::modelled_path as config_path,
        arg_max(saved_step, attempt) over earlier as last_saved_step,
        case
            when resets_counter then 0
            when resume_step is not null then nullif(resume_step, 0)
            -- It names only the model's folder, which links to its last save.
            when resumes and resumes_from_last_save
                and first_step - last_saved_step between 1 and run_processes.interval then last_saved_step
        end + step_offset as resumed_from,
        arg_max(attempt, last_progress_at) over earlier as latest_attempt,
        max(last_progress_at) over earlier as latest_progress_at,
        lag(interleaved) over (partition by run_id order by attempt) as after_interleaved
    from run_processes
    left join attempt_configs using (run_id, attempt)
    left join (select toolkit, resumes_from_last_save from toolkits) using (toolkit)
    window earlier as (partition by run_id order by attempt rows between unbounded preceding and 1 preceding)
),

attempt_overlaps as (
    select
        * exclude (saved_step, last_saved_step, latest_attempt, latest_progress_at, after_interleaved),
        case
            when interleaved and after_interleaved and started_at is null then attempt - 1
            -- Clocks go back an hour in autumn, so separate files must overlap by more.
            when seconds_between(first_progress_at, latest_progress_at) > if(interleaved, 0, 3600) then latest_attempt
        end as overlaps_attempt
    from own_attempts
)

select
    *,
    -- Of two jobs that ran at once, the one that ended last has the last word.
    row_number() over (
        partition by run_id
        order by
            if(run_id in (select run_id from attempt_overlaps where overlaps_attempt is not null), ended_at, null),
            attempt
    ) as finish_order
from attempt_overlaps
