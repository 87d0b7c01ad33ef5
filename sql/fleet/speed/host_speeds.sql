-- One row per run, setup and host, with its speed there as a logarithm, and how far that lies below its speed
-- elsewhere. Data changes speed too, so "elsewhere" is the same run on other hosts where there is one, and other runs
-- of the setup on other hosts where there is not.
-- key: run_id, setup, host
with speeds as (
    select
        run_id,
        setup,
        host,
        min(attempt) as attempt,
        list(attempt) as attempts,
        round(sum(profiles.hours), 6) as hours,
        round(sum(profiles.hours * ln(tokens_per_second)) / sum(profiles.hours), 9) as speed
    from profiles
    inner join (select run_id, attempt, host from attempts) using (run_id, attempt)
    where setup is not null and tokens_per_second > 0 and profiles.hours > 0
    group by run_id, setup, host
)

select
    *,
    round(coalesce(
        (sum(speed) over own_run - speed) / nullif(count(*) over own_run - 1, 0),
        (sum(speed) over own_setup - sum(speed) over own_host)
        / nullif(count(*) over own_setup - count(*) over own_host, 0)
    ) - speed, 6) as deficit
from speeds
window
    own_run as (partition by run_id, setup),
    own_setup as (partition by setup),
    own_host as (partition by setup, host)
