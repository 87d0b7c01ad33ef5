-- The pairs of processes that may be of one run, or parent and branch. A process that goes on looks back for its
-- predecessor, and a try also looks `ahead`. `nearness` is 3 in one file, 2 in one folder and 1 in one home.
-- key: seeker, candidate
-- needs: processes where (continues or idle or coalesce(pretrained, loaded) is not null)
-- needs: and exists (from processes where position > 1)
-- columns: seeker bigint, candidate bigint, nearness integer
with clues as materialized (
    select
        process as node, position, try, continues or initialises or try as looks_back, family,
        started_at as busy_from, ended_at as busy_to,
        crowded.folder is null and sought_model is not null as needs_few_keys,
        unnest([
            hash(presences.source),
            if(sought_model is null, null, hash(presences.folder, model_name)),
            if(recipe is null, null, hash(presences.folder, recipe)),
            if(loaded is null, null, hash(presences.folder, loaded)),
            if(sought_model is null, null, hash(presences.home, sought_model, 'home')),
            if(tensorboard or sought_model is null or path_is_shared, null, hash(sought_model))
        -- These only narrow down the first two, which in a small folder give every candidate anyway.
        ] || if(needs_few_keys, [], [
            hash(presences.source, sought_model),
            if(sought_model is null, null, hash(presences.folder, sought_model)),
            if(data is null, null, hash(presences.folder, sought_model, data)),
            if(array_task is null, null, hash(presences.folder, sought_model, array_task))
        ])) as key,
        unnest([3, 2, 2, 2, 1, 0, 3, 2, 2, 2][:if(needs_few_keys, 6, 10)]) as nearness
    from process_facts
    inner join presences using (process)
    left join (select folder from presences group by folder having count(*) > 8) as crowded
        on presences.folder = crowded.folder
    where family in (select family from process_facts where continues or initialises or try)
),

-- A fine-tune names another's checkpoint, perhaps from another folder, so any end of that path may be the model's.
origins as (
    select
        process, position, family, started_at, ended_at, true as seeks,
        unnest(
            [hash(folder, origin)]
            || list_transform(range(1, 6), lambda parts: hash(array_to_string(string_split(origin, '/')[-parts:], '/')))
        ) as key
    from process_facts
    where origin is not null and origin is distinct from model
    union all
    select
        process, position, family, started_at, ended_at, false,
        unnest([hash(folder, model), hash(model), hash(placed_model)])
    from process_facts
    where not try and model is not null
        and family in (select family from process_facts where origin is distinct from model and origin is not null)
),

-- However many tries fail, they do not hide the process that trained.
keyed_processes as materialized (
    select node, hash(family, key, 'trained') as key, position, looks_back as seeks, not try as offers, nearness,
        busy_from, busy_to
    from clues where key is not null
    union all
    select node, hash(family, key, 'tried'), position, true, true, nearness, busy_from, busy_to
    from clues where key is not null and try
    union all
    select node, hash(family, key, 'ahead'), -position, try, not try, nearness, busy_from, busy_to
    from clues where key is not null and key in (select key from clues where try)
    union all
    select process, hash(family, key, 'origin'), position, seeks, not seeks, 0, started_at, ended_at from origins
)

from candidate_pairs(keyed_processes)
