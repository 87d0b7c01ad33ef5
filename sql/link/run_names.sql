-- Each run's name: the shortest end of its path that no other path has, without the parts that every log shares.
-- key: run_id
with recursive first_attempts as (
    select
        run_id, line, started_at, digest,
        -- A history and the event files beside it lie at places that the trainer chose.
        if(
            history_path = '' or history_path is null, path,
            regexp_replace(path, history_path || '|' || event_subfolder || '/[^/]*$', '')
        ) as path
    from run_processes
    left join (select toolkit, history_path, event_subfolder from toolkits) using (toolkit)
    where attempt = 1
),

trimmed_paths as (
    select
        path,
        regexp_replace(
            regexp_replace(
                path, '(\.(log|out|err|txt|ipynb))*(\.\d{1,3})?(\.(gz|bz2|xz|zst))?$|/events\.out\.tfevents[^/]*$', ''
            ),
            '(/(logs?|models?|(model\.)?train(ing)?([._-]log)?|log[._]train|nohup|out(put)?|std(out|err)))+$',
            ''
        ) as short
    from (select distinct path from first_attempts)
),

-- An end grows by a part for as long as another path has it too.
endings as (
    select path, parts, 1 as length, parts[-1] as name, count(*) over (partition by name) = 1 as is_unique
    from (
        select path, string_split(if(short = '' or count(*) over (partition by short) > 1, path, short), '/') as parts
        from trimmed_paths
    )
    union all
    select
        path, parts, length + 1, parts[-length - 1] || '/' || name as longer, count(*) over (partition by longer) = 1
    from endings
    where not is_unique and length < len(parts)
)

select
    run_id,
    concat(
        coalesce(name, path),
        if(count(*) over same_file > 1, '#' || row_number() over (same_file order by started_at, line, digest), '')
    ) as name
from first_attempts
left join (select path, name from endings where is_unique) using (path)
window same_file as (partition by path)
