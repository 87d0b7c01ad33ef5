-- One row per host on which nearly every run is slower than elsewhere, by more than the scatter of speeds explains.
-- key: host
with hosts as (
    select
        host,
        count(distinct run_id) as runs,
        count(*) as samples,
        median(deficit) as size,
        avg((deficit > getvariable('slow_host.min_size') / 2)::integer) as slow_share,
        var_pop(deficit) * count(*) as squares
    from host_speeds
    where host is not null and deficit is not null
    group by host
)

select host, runs, size
from hosts
qualify
    runs >= getvariable('slow_host.min_runs') and size >= getvariable('slow_host.min_size') and slow_share >= 0.8
    and size * sqrt(samples)
    >= getvariable('slow_host.min_z') * sqrt(sum(squares) over () / sum(samples - 1) over ())
