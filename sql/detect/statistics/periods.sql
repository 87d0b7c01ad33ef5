-- One row per run whose training loss has a period, by its jumps or else by its swings. `size` is their usual height.
-- key: run_id
select *, after - before as size from periodic_jumps
union all by name
select *, after - before as size, [step] as steps, true as smooth from swings anti join periodic_jumps using (run_id)
