-- What each process says of the model that it trained and the checkpoint that it loaded. A process is a mere `try`
-- until it shows whose model it trains: it got nowhere, or it loaded a checkpoint and has not yet saved one.
-- key: process
with named_by_config as (
    select process, min(config_facts.model) as model
    from config_facts
    inner join sources using (source)
    cross join unnest([stem_of(log_name), stem_of(sources.path)]) as names (stem)
    cross join unnest([folder_of(sources.path), folder_of(folder_of(sources.path))]) as folders (folder)
    inner join (
        select process, stem, loaded, unnest([folder, folder_of(folder)]) as folder
        from processes
        where model is null and loaded is not null
    ) as logs on
        names.stem = logs.stem and folders.folder = logs.folder and parse_filename(train_from) = parse_filename(loaded)
    where folder_of(sources.path) = logs.folder or logs.stem not in ('train', 'log')
    group by process
    having count(distinct config_facts.model) = 1
),

models as (
    select
        process, position, source, family, folder, stem, tensorboard, present, idle, continues, resets_counter,
        started_at, ended_at, first_progress_at, last_progress_at, resume_step, base_step, reached, checkpoint_step,
        interval, planned_steps, first_loss, last_loss, data, recipe, vocabulary, loaded, home, first_corpus,
        announces_resume_late,
        coalesce(homes, 1) as homes,
        -- Event files that name no model count as one in one folder.
        coalesce(processes.model, if(tensorboard, 'events', named_by_config.model)) as model,
        if(continues, loaded, pretrained) as origin_path,
        if(origin_path is null, null, model_of(origin_path)) as origin,
        not continues and pretrained is not null as initialises,
        if(initialises, try_cast(regexp_extract(pretrained, 'iter(\d+)', 1) as bigint), base_step) as origin_step,
        idle or (processes.model is null and loaded is not null) as try,
        coalesce(ended = 'well' or reached >= planned_steps, false) as finished,
        hash(regexp_replace(stem, '[\d._-]+', '', 'g')) as name_letters,
        -- The task's number in a Slurm array, as in slurm-81234_7.out.
        nullif(regexp_extract(stem, '\d{3}[_.](\d{1,4})$', 1), '') as array_task
    from processes
    inner join (select process, source, home from presences) using (process, source)
    left join named_by_config using (process)
    left join copied_processes using (process)
    left join (select toolkit, announces_resume_late from toolkits) using (toolkit)
),

fresh_starts as materialized (
    select source, position, folder, home, model, data, recipe, name_letters, started_at, ended_at
    from models
    where not continues and not idle
),

folders as materialized (
    select folder, count(*) as runs_in_folder, min(name_letters) != max(name_letters) as named_apart
    from fresh_starts
    group by folder
),

-- A path such as model/model.npz, or a container's, that runs in several folders use for different models.
shared_paths as (
    select model as path from fresh_starts group by model having min(hash(home)) != max(hash(home))
),

-- Fresh starts in one folder that trained at once, each with a log of its own but all with one model path.
sweeps as (
    select folder, model, bool_or(overlaps_any) as in_sweep, bool_or(overlaps_on_its_data) as in_sweep_on_same_data
    from (
        select
            folder, model,
            lag(source) over of_path != source and (lag(ended_at) over of_path > started_at) is not false
                as overlaps_any,
            lag(source) over of_data != source and (lag(ended_at) over of_data > started_at) is not false
                as overlaps_on_its_data
        from fresh_starts
        where recipe is not null and folder in (select folder from folders where runs_in_folder > 1)
        window
            of_path as (partition by folder, model order by position),
            of_data as (partition by folder, model, data order by position)
    )
    group by folder, model
)

select
    models.*,
    in_sweep,
    in_sweep_on_same_data,
    coalesce(model, origin) as sought_model,
    parse_filename(folder) || '/' || model as placed_model,
    -- What stays of the path when the model moves to another disk, or to each job's scratch folder.
    hash(regexp_replace(regexp_extract(sought_model, '([^/]*/)?[^/]*$'), '\d{5,}', '', 'g')) as model_name,
    runs_in_folder,
    named_apart,
    regexp_matches(sought_model, '^([A-Za-z]:|\w+:/)?/') as absolute,
    shared_paths.path is not null as path_is_shared
from models
left join sweeps using (folder, model)
left join folders using (folder)
left join shared_paths on coalesce(model, origin) = shared_paths.path
