-- One row per run, setup and host, with its speed there as a logarithm, and how far that lies below its speed
-- elsewhere. Data changes speed too, so "elsewhere" is the same run on other hosts where there is one, and other runs
-- of the setup on other hosts where there is not.
-- key: run_id, setup, host
with recursive speeds as materialized (
    select
        run_id,
        setup,
        host,
        min(attempt) as attempt,
        list(attempt) as attempts,
        round(sum(attempts.hours), 6) as hours,
        round(sum(attempts.hours * ln(tokens_per_second)) / sum(attempts.hours), 9) as speed
    from attempt_outcomes as attempts
    where setup is not null and tokens_per_second > 0 and attempts.hours > 0
    group by run_id, setup, host
),

-- For each two hosts, by how much the first is slower than the second in the runs that used both.
host_pairs as materialized (
    select own.host, other.host as other_host, count(*) as runs, median(other.speed - own.speed) as gap
    from speeds as own
    inner join speeds as other on own.run_id = other.run_id and own.setup = other.setup and own.host != other.host
    group by own.host, other.host
),

-- Slow hosts that share their runs would hide one another. So a host that looks slow is given its lag back where it
-- stands for "elsewhere", and the lags are measured again, for a few rounds.
lags as (
    select 0 as round, null::varchar as host, 0::double as host_lag
    union all
    select
        (select max(round) from lags) + 1 as next_round,
        host_pairs.host,
        round(sum(runs * (gap + coalesce(host_lag, 0))) / sum(runs), 9) as new_lag
    from host_pairs
    left join lags on other_host = lags.host
    group by host_pairs.host
    having
        next_round <= 6 and sum(runs) >= getvariable('slow_host.min_runs')
        and new_lag > getvariable('slow_host.min_size') / 2
)

select
    * exclude (round, host_lag, sound_speed),
    round(coalesce(
        (sum(sound_speed) over own_run - sound_speed) / nullif(count(*) over own_run - 1, 0),
        (sum(sound_speed) over own_setup - sum(sound_speed) over own_host)
        / nullif(count(*) over own_setup - count(*) over own_host, 0)
    ) - speed, 6) as deficit
from (
    select *, speed + coalesce(host_lag, 0) as sound_speed
    from speeds
    left join (from lags where round = 6) using (host)
)
window
    own_run as (partition by run_id, setup),
    own_setup as (partition by setup),
    own_host as (partition by setup, host)
