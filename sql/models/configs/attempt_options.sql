-- One row per attempt. `o` maps each setting of option_keys, and each reported fact, to its value as the toolkit has it.
with facts as (
    select run_id, attempt, map(list(key), list(value)) as reported
    from config
    where starts_with(key, 'reported.')
    group by run_id, attempt
),

corpora as (
    select run_id, attempt, list_sort(list(value)) as paths
    from config
    where starts_with(key, 'data.') and ends_with(key, '.path_src') and key != 'data.valid.path_src'
    group by run_id, attempt
)

select
    run_id,
    attempt,
    toolkit,
    try_cast(string_split(nullif(regexp_extract(version, '\d+(\.\d+)+'), ''), '.') as integer[]) as release,
    coalesce(dumped, false) as dumped,
    map_concat(o, reported) as o,
    if(len(paths) = 1, paths[1], '["' || array_to_string(paths, '", "') || '"]') as corpora
from attempt_toolkits
left join option_maps using (run_id, attempt, toolkit)
left join facts using (run_id, attempt)
left join corpora using (run_id, attempt)
