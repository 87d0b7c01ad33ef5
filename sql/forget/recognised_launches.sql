-- The launches of runs that were forgotten earlier, with whatever has joined those runs since. A start that got
-- nowhere is joined to the next try at it, which is a new run and stays.
-- key: launch
with known as (
    select launch from launch_keys semi join forgotten_keys using (key)
),

runs_again as (
    select run_id from run_launches semi join known using (launch) where not idle
)

select launch from known
union
select launch from run_launches semi join runs_again using (run_id)
