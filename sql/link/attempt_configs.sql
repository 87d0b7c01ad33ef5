-- The config file of each attempt whose log has no dump. A file shows only its last edit, so it goes to the last
-- attempt that agrees with it, and to earlier ones only if they began after it was written.
with versions as (
    select
        config_facts.*,
        path,
        digest,
        folder_of(path) as folder,
        replace(toolkit, 'eole', 'opennmt-py') as family,
        make_timestamp(modified_ns // 1000) as modified_at,
        if(seen = min(seen) over (partition by path), 0, seen) as first_version,
        replaced,
        count(distinct path) over (partition by folder_of(path)) as configs_in_folder
    from config_facts
    inner join sources using (source)
),

-- A config is found by sharing a small folder with the log, or by naming the model or the log from a folder nearby.
config_keys as (
    select source, unnest([
        if(configs_in_folder <= 20, folder, null),
        folder || ' ' || parse_filename(model), folder_of(folder) || ' ' || parse_filename(model),
        folder || ' ' || log_name, folder_of(folder) || ' ' || log_name
    ]) as key
    from versions
),

attempt_keys as (
    select process, unnest([
        folder,
        folder || ' ' || parse_filename(model), folder || ' ' || parse_filename(path),
        if(
            parse_filename(folder) similar to '(logs?|runs?|models?|out(put)?s?|slurm).*',
            folder_of(folder) || ' ' || parse_filename(model), null
        ),
        if(
            parse_filename(folder) similar to '(logs?|runs?|models?|out(put)?s?|slurm).*',
            folder_of(folder) || ' ' || parse_filename(path), null
        )
    ]) as key
    from run_processes
    where dump is null and not tensorboard
),

compared as (
    select
        run_id,
        attempt,
        process,
        logs.source as log_source,
        logs.line,
        logs.started_at,
        versions.source,
        versions.path,
        versions.digest,
        versions.folder = logs.folder as beside,
        -- The log's clock may be in any zone.
        versions.modified_at < logs.started_at - interval 14 hours as predates,
        logs.window_sentences / (logs.interval * logs.micro_sentences) as micro_batches,
        [
            if(versions.model is null or logs.model is null, null, may_be_same_model(versions.model, logs.model)),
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
        ] as agreements
    from (select distinct source, process from config_keys inner join attempt_keys using (key)) as near
    inner join versions using (source)
    inner join run_processes as logs using (process)
    where versions.family = logs.family and logs.seen >= first_version and logs.seen < coalesce(replaced, logs.seen + 1)
),

agreeing as (
    select *, list_count(agreements) as evidence
    from compared
    where coalesce(list_bool_and(agreements), beside)
    qualify predates or (
        attempt = max(attempt) over (partition by source, run_id)
        and line = max(line) over (partition by source, log_source)
    )
),

best as (
    select * from agreeing qualify rank() over (partition by process order by evidence desc, beside desc) = 1
)

select run_id, attempt, arg_min(source, path) as config_source, min(path) as config_path
from best
group by run_id, attempt
having count(distinct digest) = 1
