-- One row per entry of the config's `baselines` and run that it names: by name or id, by whole names in its path, or
-- by a path from the config's folder.
-- key: entry, run_id
select entry, run_id, name, task, best_value, best_is_highest
from (
    select
        unnest(getvariable('baseline_names')::varchar[]) as entry,
        unnest(getvariable('baseline_paths')::varchar[]) as place
)
cross join runs
where entry in (name, run_id) or list_contains(former_ids, entry) or starts_with(path || '/', place || '/')
    or contains(path || '/', '/' || trim(entry, '/') || '/')
