-- Each run's id, which it keeps from ingest to ingest, and the ids of runs that turned out to be part of it.
-- key: run_id
with inherited_ids as materialized (
    select root, arg_min(run_id, (seen, position, run_id)) as run_id from heirs group by root
),

-- A new id is made of what a log says first. Runs that open alike get more of their content.
openings as (
    select
        root,
        concat_ws(
            ' ', family, started_at, process_name,
            if(started_at is null, concat_ws(' ', first_step, first_loss, model), null)
        ) as opening_text,
        concat_ws(' ', first_step, first_loss, first_progress_at, model) as more_text,
        concat_ws(' ', path, line) as place_text,
        digest
    from (select * replace (coalesce(model, model_of(loaded)) as model) from processes)
    inner join memberships using (process)
    where attempt = 1 and root not in (select root from inherited_ids)
),

new_ids as (
    select
        root,
        place_text || digest as salt,
        left(md5(case
            when count(*) over (partition by opening_text) = 1 then opening_text
            when count(*) over (partition by opening_text, more_text) = 1 then opening_text || more_text
            when count(*) over (partition by opening_text, more_text, place_text) = 1 then opening_text || place_text
            else opening_text || place_text || digest
        end), 16) as run_id
    from openings
),

ids as materialized (
    from inherited_ids
    union all
    select root, if(run_id in (select run_id from heirs), left(md5(run_id || salt), 16), run_id) from new_ids
),

merged_ids as (
    select root, list(former_id order by former_id) as former_ids
    from (
        select root, unnest([run_id] || coalesce(former_ids, [])) as former_id
        from heirs
        left join (select run_id, former_ids from earlier_runs) using (run_id)
    )
    where former_id not in (select run_id from ids)
    group by root
)

select root, run_id, coalesce(former_ids, []) as former_ids from ids left join merged_ids using (root)
