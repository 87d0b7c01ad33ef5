-- The launches of runs that were forgotten earlier, with whatever has joined those runs since. A start that got
-- nowhere is joined to the next try at it, which is a new run and stays. A run that the warehouse still has stays too,
-- if a new log, a config or a release links it to a forgotten one: it loses only what was forgotten for certain.
-- key: launch
with standing_runs as (
    select run_id from run_ids semi join heirs using (root)
    union
    select run_id
    from run_launches
    inner join located_launches using (launch)
    semi join earlier_attempts using (path, line, started_at)
),

known_launches as (
    select launch, run_id, idle, run_id in (from standing_runs) as standing
    from launch_keys
    semi join forgotten_keys using (key)
    left join run_launches using (launch)
    where not (weak and standing is true)
)

select launch from known_launches
union
select launch from run_launches semi join (from known_launches where not (idle or standing)) using (run_id)
