-- A run's progress lines, placed by the target tokens behind them. Superseded steps branch off where they were left.
with placed as (
    select
        *,
        tokens_seen + coalesce(
            sum(updates * tokens_per_update) filter (superseded) over (partition by attempt order by step), 0
        ) as along,
        tokens_per_update as slope
    from timeline
    where run_id = $run
)

select * from placed where along is not null
