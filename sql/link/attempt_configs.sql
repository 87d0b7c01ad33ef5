-- The config file of each attempt whose log has no dump. A file shows only its last edit, so it goes to the last
-- attempt that agrees with it, and to earlier ones only if they began after it was written. `config_toolkit` is set
-- where the file tells a toolkit from the others of its family.
-- key: run_id, attempt
-- needs: run_processes inner join toolkits using (toolkit)
-- needs: where (dump is null or history_path != '') and exists (from config_facts)
-- columns: run_id varchar, attempt integer, config_source bigint, config_path varchar, config_toolkit varchar
with versions as materialized (
    select
        config_facts.*,
        path,
        digest,
        folder_of(path) as folder,
        stem_of(path) as stem,
        family,
        nullif(toolkit, family) as own_toolkit,
        make_timestamp(modified_ns // 1000) as modified_at,
        if(seen = min(seen) over (partition by path), 0, seen) as first_version,
        replaced
    from config_facts
    inner join sources using (source)
    inner join toolkits using (toolkit)
),

-- A config is found by sharing a folder with the log, or by naming the model or the log from a folder nearby. A key
-- that over 20 configs share finds none of them, which keeps the pairs linear.
config_keys as (
    select source, key
    from (
        select source, path, unnest([hash(folder)] || flatten(list_transform(
            list_filter([model, parse_filename(model), log_name, stem], lambda name: name is not null),
            lambda name: [hash(folder, name), hash(folder_of(folder), name)]
        ))) as key
        from versions
    )
    qualify count(distinct path) over (partition by key) <= 20
),

-- A log is looked for where it is, and where it was before its folder moved, where its config's old versions are.
places as (
    select process, presences.folder, presences.path, presences.stem, presences.seen, model
    from run_processes
    inner join presences using (process)
    inner join (select source, present from sources) as files on presences.source = files.source
    where dump is null and not tensorboard and (rows > 0 or headed or ended is not null)
        and family in (select family from versions)
        and (presences.source = run_processes.source or not files.present)
),

nearby_configs as (
    select source, process, places.folder, places.path, places.stem, seen
    from (
        select *, unnest([hash(folder)] || flatten(list_transform(
            list_filter([model, parse_filename(model), parse_filename(path), stem], lambda name: name is not null),
            lambda name: [hash(folder, name), if(
                parse_filename(folder) similar to '(logs?|runs?|models?|out(put)?s?|slurm).*',
                hash(folder_of(folder), name), null
            )]
        ))) as key
        from places
    ) as places
    inner join config_keys using (key)
    group by all
),

comparisons as (
    select
        run_id,
        attempt,
        process,
        position,
        nearby_configs.seen,
        versions.source,
        versions.path,
        versions.digest,
        own_toolkit,
        versions.folder = nearby_configs.folder as beside,
        logs.rows > 0 or logs.headed as shows_training,
        -- The log's clock may be in any zone, but its last line was written when its file was.
        seconds_between(file_ended_at, logs.modified_at) as clock_lag,
        versions.modified_at < logs.started_at
            + to_minutes(if(abs(clock_lag) < 14 * 3600, 15 * floor((clock_lag + 60) / 900), -14 * 60)::bigint)
            as predates,
        logs.window_sentences / (logs.interval * logs.micro_sentences) as micro_batches,
        [
            if(versions.model is null or logs.model is null, null, may_be_same_model(versions.model, logs.model)
                or (logs.model_path is null and parse_filename(train_from) = parse_filename(logs.loaded)) is true),
            if(
                train_from is null or not logs.headed, null,
                coalesce(parse_filename(train_from) = parse_filename(logs.loaded), false)
            ),
            versions.planned_steps = logs.planned_steps,
            versions.valid_every = logs.valid_every,
            if(logs.rows > 2, abs(versions.report_every / logs.interval - 1) < 0.25, null),
            versions.batch_size = logs.batch_size,
            if(
                batch_type = 'tokens', micro_tokens / versions.batch_size between 0.3 and 1.3,
                micro_sentences / versions.batch_size between 0.5 and 1.02
            ),
            if(
                micro_sentences >= 10,
                micro_batches between 0.8 * least_accumulation and 1.1 * most_accumulation * coalesce(world_size, 1),
                null
            )
        ] as agreements,
        nearby_configs.stem = versions.stem or (parse_filename(nearby_configs.path) = log_name) is true as named_alike
    from nearby_configs
    inner join versions using (source)
    inner join run_processes as logs using (process)
    where
        versions.family = logs.family
        and nearby_configs.seen >= first_version and nearby_configs.seen < coalesce(replaced, nearby_configs.seen + 1)
),

agreeing_configs as (
    select *, list_count(agreements) as evidence
    from comparisons
    where coalesce(list_bool_and(agreements), beside)
    -- A log that holds only an error takes no config from one that shows more.
    qualify shows_training or not bool_or(shows_training) over (partition by source)
),

-- A config that a move brought along may have been edited since, so the first place where a log was seen comes first.
best_configs as (
    from (from agreeing_configs qualify predates or position = max(position) over (partition by source))
    qualify rank() over (partition by process order by seen, evidence desc, named_alike desc, beside desc) = 1
),

-- A checkpoint holds the model's config beside the history.
beside_histories as materialized (
    select
        run_id,
        attempt,
        arg_max(versions.source, (versions.folder != kept.folder, versions.source)) as config_source,
        arg_max(versions.path, (versions.folder != kept.folder, versions.source)) as config_path,
        null as config_toolkit
    from pieces
    inner join (select launch, family, folder, unnest([folder, folder_of(path)]) as place from located_launches) as kept
        using (launch)
    inner join versions on place = versions.folder and kept.family = versions.family
    where is_history
    group by run_id, attempt
)

select
    run_id, attempt, arg_min(source, path) as config_source, min(path) as config_path,
    min(own_toolkit) as config_toolkit
from best_configs
anti join beside_histories using (run_id, attempt)
group by run_id, attempt
having count(distinct digest) = 1
union all
from beside_histories
