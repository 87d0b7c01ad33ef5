-- Each process with the `parent` whose run it belongs to, if any, and with the run that a fresh start overwrites.
with pairs as (
    select
        neighbours.*,
        later,
        former,
        coalesce(seconds_between(former.ended_at, later.started_at) < 30 * 86400, true) or in_file as near_in_time,
        may_be_same_model(later.model, former.model)
            and may_be_same_model(model_of(later.loaded), former.model) as same_model,
        coalesce(
            later.base_step between if(former.resets_counter, 0, least(former.base_step, former.reached)) - 1
            and former.reached + 3 * greatest(former.interval, later.interval, 1),
            later.base_step is null
        ) as steps_fit
    from neighbours
    inner join (
        select process, model, loaded, started_at, base_step, interval, continues, idle, family, headed, ended
        from processes
    ) as later using (process)
    inner join (
        select process, model, ended_at, base_step, reached, interval, resets_counter, idle, family, continues, ended
        from processes
    ) as former on neighbours.earlier = former.process
    where later.family = former.family
),

resumed as (
    select process, arg_min(earlier, (not steps_fit, not in_file, distance)) as parent
    from pairs
    where
        later.continues and not former.idle and same_model and near_in_time
        and (steps_fit or (in_file and later.model is not null and former.model is not null))
    group by process
),

-- A start that got nowhere belongs with the next try at it, or else with the one before.
retried as (
    select earlier as process, arg_min(process, (not in_file, distance)) as parent, bool_or(in_file) as in_file
    from pairs
    where former.idle and not later.idle and near_in_time and may_be_same_model(later.model, former.model)
    group by earlier
),

repeated as (
    select process, arg_min(earlier, (not in_file, distance)) as parent, bool_or(in_file) as in_file
    from pairs
    -- Marian says that it resumes only once it has loaded. The others say so first.
    where later.idle and same_model and near_in_time and (former.idle or later.family = 'marian')
    group by process
),

overwritten as (
    select process, arg_min(former.reached, (not in_file, distance)) as overwrites_step
    from pairs
    where not later.continues and not later.idle and not former.idle and later.model = former.model and near_in_time
    group by process
)

select
    process,
    coalesce(
        resumed.parent,
        if(repeated.in_file and not retried.in_file, repeated.parent, retried.parent),
        repeated.parent
    ) as parent,
    overwrites_step
from processes
left join resumed using (process)
left join retried using (process)
left join repeated using (process)
left join overwritten using (process)
