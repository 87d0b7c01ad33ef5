-- Each run's name: the shortest end of its path that no other path has, without the parts that every log shares.
-- key: run_id
with first_attempts as (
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

trimmed as (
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

endings as (
    select path, length, array_to_string(parts[-length:], '/') as name
    from (
        select path, parts, unnest(range(1, len(parts) + 1)) as length
        from (
            select
                path, string_split(if(short = '' or count(*) over (partition by short) > 1, path, short), '/') as parts
            from trimmed
        )
    )
),

shortest as (
    select path, arg_min(name, length) as name
    from (select name, min(path) as path, min(length) as length from endings group by name having count(*) = 1)
    group by path
)

select
    run_id,
    concat(
        coalesce(name, path),
        if(count(*) over same_file > 1, '#' || row_number() over (same_file order by started_at, line, digest), '')
    ) as name
from first_attempts
left join shortest using (path)
window same_file as (partition by path)
