-- One row per thing that changed at a step: options, measured sizes, and what the log's markers announce.
-- key: run_id, attempt, step, key, origin
with corpora as (
    select run_id, attempt, string_agg(distinct detail, ', ' order by detail) as names
    from events
    semi join restarts using (run_id)
    where kind = 'corpus_pass'
    group by run_id, attempt
),

restart_changes as (
    select
        restarts.run_id,
        restarts.attempt,
        step,
        path,
        line,
        if(optimizer_reset, 'reset', null) as reset,
        unnest([
            {'what': 'restart', 'key': 'attempt', 'before': parent::varchar, 'after': restarts.attempt::varchar},
            {'what': 'optimizer', 'key': 'optimizer_state', 'before': 'kept', 'after': reset},
            {'what': 'data', 'key': 'corpora', 'before': old.names, 'after': new.names}
        ], recursive := true)
    from restarts
    left join corpora as old on restarts.run_id = old.run_id and restarts.parent = old.attempt
    left join corpora as new on restarts.run_id = new.run_id and restarts.attempt = new.attempt
),

-- Epochs that end between the same two progress lines share a step, and make one row.
announced_changes as (
    select
        run_id,
        attempt,
        step,
        arg_min(path, (line, path)) as path,
        min(line) as line,
        case kind when 'stage' then 'data' when 'accumulation' then 'batch' else 'epoch' end as what,
        kind as key,
        lag(max(coalesce(detail, if(kind = 'accumulation', number::varchar, null)))) over own as before,
        max(coalesce(detail, if(kind = 'accumulation', number::varchar, null))) as after
    from events
    where kind in ('epoch', 'shard', 'stage', 'accumulation') and step > 0
    group by run_id, attempt, step, kind
    window own as (partition by run_id, kind order by attempt, step)
)

select * exclude (trained) from configured_changes where trained
union all by name
select * exclude (reset), 'measured' as origin from restart_changes where before != after
union all by name
select *, 'measured' as origin from announced_changes where what = 'epoch' or before is distinct from after
union all by name
select measured.* exclude (shown_at), steps.path, steps.line, 'measured' as origin
from measured_changes as measured
inner join steps
    on measured.run_id = steps.run_id and measured.attempt = steps.attempt and measured.shown_at = steps.step
