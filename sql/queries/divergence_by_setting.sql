-- Which settings go with divergence? For each value, the share of its runs that diverged against the share among runs
-- with another value. A run counts with the settings under which it diverged. This shows company, not cause.
-- $run text: Only runs with this in their name or path, or with this id.
-- $min_runs count = 2: Leave out values that fewer runs have.
with diverged as (
    select run_id, min(attempt) as attempt from findings where kind = 'divergence' group by run_id
),

settings_as_text as (
    select
        diverged.run_id is not null as diverged,
        columns(
            settings.* exclude (run_id, attempt, seed, train_data, valid_data, report_every, save_every, valid_every)
        )::varchar
    from settings
    inner join run_settings on settings.run_id = run_settings.run_id
    inner join runs on settings.run_id = runs.run_id
    left join diverged on settings.run_id = diverged.run_id
    where run_matches(runs, $run) and settings.attempt = coalesce(diverged.attempt, run_settings.attempt)
),

counts as (
    select
        setting,
        value,
        count(*) as runs,
        count(*) filter (diverged) as diverged_runs,
        sum(runs) over (partition by setting) - runs as other_runs,
        sum(diverged_runs) over (partition by setting) - diverged_runs as other_diverged
    from settings_as_text unpivot (value for setting in (columns(* exclude (diverged))))
    group by setting, value
)

select
    setting,
    value,
    runs,
    diverged_runs as diverged,
    round(100 * diverged_runs / runs, 1) as percent,
    round(100 * other_diverged / other_runs, 1) as percent_otherwise
from counts
where runs >= $min_runs and other_runs > 0 and percent > percent_otherwise
-- The z score of the difference, so that one run out of two does not lead the list.
order by (percent - percent_otherwise) / sqrt(1 / runs + 1 / other_runs) desc, setting, value
