-- Pairs of processes that are near: in one file, or with one model path and near in the tree. Each is paired with
-- the 40 before it, which keeps a loop of thousands of launches linear.
with presences as (
    select
        process,
        copies.source,
        copies.line,
        -- OpenNMT-py makes a dated folder for each start's event file.
        if(copies.tensorboard, regexp_replace(copies.folder, '/[A-Z][a-z]{2}-\d\d_[\d-]+$', ''), copies.folder) as home,
        if(processes.tensorboard, '', processes.model) as model,
        processes.family,
        processes.started_at,
        processes.base_step,
        processes.precedence
    from copies
    inner join process_launches using (launch)
    inner join processes using (process)
),

-- A relative path means the same only in the same folder. An absolute one also does next door.
circles as (
    select process, true as in_file, hash(source) as circle, min(line) as position
    from presences
    group by process, source
    union all
    select process, false, circle, row_number() over (partition by circle order by started_at, base_step, precedence)
    from (
        select distinct
            process, started_at, base_step, precedence,
            unnest(list_transform(
                if(regexp_matches(model, '^([A-Za-z]:)?/'), [home, folder_of(home)], [home]),
                lambda place: hash(family, model, place)
            )) as circle
        from presences
        where model is not null
    )
),

listed as (
    select
        process,
        in_file,
        list(process) over (
            partition by in_file, circle order by position rows between 40 preceding and 1 preceding
        ) as earlier
    from circles
)

select process, in_file, unnest(earlier) as earlier, len(earlier) + 1 - generate_subscripts(earlier, 1) as distance
from listed
