-- Each process with the one whose run it belongs to, or from whose checkpoint it `branches`, and the `reason`.
-- key: process
-- needs: process_pairs
-- columns: process bigint, predecessor bigint, branches boolean, checkpoint_step bigint, reason varchar
with evidence as materialized (
    select
        seeker,
        candidate,
        own.try, own.idle, own.continues, own.initialises, own.absolute, own.base_step, own.resume_step,
        own.started_at, own.ended_at, own.data, hash(own.home, own.model) as place,
        other.source as file, other.try as other_try, other.finished, other.reached, other.checkpoint_step,
        other.path_is_shared, other.absolute as other_absolute,
        other.position - own.position as positions_ahead,
        positions_ahead > 0 as ahead,

        -- Where the two are
        pairs.nearness = 3 as same_file,
        pairs.nearness >= 2 or own.folder = other.folder as same_folder,
        pairs.nearness >= 1 or own.home = other.home as same_home,
        own.name_letters = other.name_letters as names_alike,
        names_alike and own.named_apart as same_job_name,
        own.array_task = other.array_task as same_task,
        other.present and (other.homes > own.homes or (pairs.nearness >= 2 and own.home != other.home)) as was_copied,

        -- Which model they train
        own.model is not null as names_model,
        own.model is not null and other.model is not null as models_known,
        models_known and may_be_same_model(own.model, other.model) as same_path,
        own.origin is not null and other.model is not null as origin_known,
        origin_known and may_be_same_model(own.origin, other.model) as loads_its_path,
        coalesce(own.origin != other.model and ends_with('/' || own.origin, '/' || other.placed_model), false)
            as names_its_folder,
        coalesce(own.origin = other.model, false) as loads_that_model,
        own.model_name = other.model_name and may_be_same_model(own.model, own.origin) as same_model_name,
        own.runs_in_folder = 1 as one_run_in_folder,
        own.loaded = other.loaded as same_origin,
        own.data = other.data as same_data,
        own.first_corpus != other.first_corpus as other_corpus,
        own.recipe = other.recipe as same_recipe,
        own.vocabulary = other.vocabulary as same_vocabulary,
        -- Among the tasks of a sweep, what differs in the dump is another task, and no change made at a resume.
        (other.in_sweep and own.data != other.data) or (other.in_sweep_on_same_data and own.recipe != other.recipe)
            as other_task,
        own.planned_steps = other.planned_steps as same_plan,

        -- How steps, loss and clock go on
        greatest(other.interval, own.interval, 1) as report,
        own.origin_step as step,
        case
            when ahead or other.idle then coalesce(own.base_step = other.base_step, own.continues = other.continues)
                or (own.idle and not own.continues and same_file)
            when own.idle and not own.continues then same_file and (names_model or own.announces_resume_late)
            else coalesce(
                step between if(other.resets_counter, 0, least(other.base_step, other.reached)) - 1
                    and other.reached + 3 * report,
                true
            )
        end as steps_fit,
        not ahead and coalesce(abs(step - other.checkpoint_step) < report, false) as from_last_checkpoint,
        own.first_loss is not null and other.last_loss is not null as losses_known,
        -- The loss was higher at an earlier checkpoint, though it seldom falls faster than steps to the power -0.15.
        other.last_loss * pow(greatest(other.reached / greatest(step + report, 1), 1), 0.15) as loss_at_most,
        not ahead and losses_known
            and loss_carries_on(least(greatest(own.first_loss, other.last_loss), loss_at_most), own.first_loss)
            as loss_carries_on,
        coalesce(if(ahead, own.ended_at > other.started_at, own.first_progress_at < other.last_progress_at), false)
            as ran_at_once,
        coalesce(abs(seconds_between(other.ended_at, own.started_at)) > 30 * 86400, false) as month_apart,
        -- Fresh starts that have no clock may have run at any time.
        if(other.continues or other.started_at is not null, other.started_at, '-infinity') as other_from,
        if(other.continues or other.started_at is not null, other.ended_at, 'infinity') as other_to
    from process_pairs as pairs
    inner join process_facts as own on seeker = own.process
    inner join process_facts as other on candidate = other.process
    where pairs.nearness = 3 or seeker not in (select process from presences where separate)
),

-- What rules a pair out, whatever else speaks for it.
possible_pairs as (
    from (
        select
            *,
            names_its_folder or loads_its_path as loads_its_model,
            same_path and (same_folder or absolute or not names_its_folder) as same_model,
            loads_its_model and not same_model as leaves_its_model,
            -- The only run of a folder goes on just where it was cut off, under another path.
            (same_model_name and not same_model and not loads_its_model and same_folder and one_run_in_folder
                and from_last_checkpoint and loss_carries_on and not (finished or ran_at_once)
                and same_data is not false) is true as moved
        from evidence
    )
    where (same_home or leaves_its_model or not ran_at_once) and (same_file or same_task or other_task is not true)
    and case
        when moved then true
        when initialises then (leaves_its_model and not ahead and steps_fit) or (idle and ahead and same_model)
        -- A try belongs with another only if both set out from one place, for the same purpose.
        when ahead or other_try then
            (same_model or not models_known) and (same_origin or not ahead) is not false
            and (steps_fit or not continues)
            and (same_file or same_model or (names_alike and (idle or loads_that_model)))
            and (same_file or idle or not ran_at_once)
        -- It loads another model's checkpoint, as a retry of a fine-tune does, or one that was renamed.
        when origin_known and not loads_its_model then
            same_model and same_folder and steps_fit
            and (resume_step is null or (same_origin and not finished and not ran_at_once))
        when models_known and not same_model and not loads_its_model then same_file and from_last_checkpoint
        -- Steps may be missing, if a log is, but they cannot begin before the model did.
        else steps_fit or (same_model and (same_file or step > reached or idle))
    end
),

-- `best_candidates` says how `rank`, `points`, `hints` and `distance` decide, and how many points a pair needs.
weighed_pairs as materialized (
    select
        seeker, candidate, file, ahead, same_file, same_folder, same_home, same_model, loads_its_model, same_data,
        moved, same_recipe, same_task, steps_fit, from_last_checkpoint, loss_carries_on, base_step, try, idle,
        started_at, ended_at,
        hash(place, if(same_file, null, data)) as way,
        coalesce(if(initialises, step, resume_step), if(from_last_checkpoint, checkpoint_step, null)) as branch_step,
        case
            when ahead or other_try or moved then false
            when initialises or (models_known and not same_model) then true
            -- It has not saved yet, and does not look like the resume of a job that was cut off.
            when not names_model and not same_file
                then finished or not from_last_checkpoint or ran_at_once or names_its_folder or same_plan is false
            when not names_model and not idle and finished and other_corpus then true
            -- The log was copied with its folder, and the copy went another way than the original.
            when was_copied and not idle then same_data is false or ran_at_once or step < checkpoint_step - report
            else not same_home and not absolute and finished
        end is true as branches,
        -- Its own model comes before the one that it loads, and its own folder before any other.
        if(same_model, 4, if(loads_its_model or same_origin or moved or not models_known, 2, 0))
            + same_folder::integer as rank,
        case
            when same_file then 6
            when same_folder then 4
            when same_home or names_its_folder then 2
            when path_is_shared then -5
            when other_absolute or (leaves_its_model and branches) then 2
            when loads_its_model then -1
            else -5
        end
        + if(same_model or loads_its_model or same_origin, 4, 0)
        + if(steps_fit, 2, 0)
        + if(leaves_its_model, 0, points_for(same_data, 2, if(same_file, 0, -2)) + points_for(same_recipe, 1, 0))
        + points_for(same_task, 3, if(leaves_its_model, 0, -6))
        + if(same_job_name and same_folder and from_last_checkpoint, 1, 0)
        - case
            when same_folder or absolute or leaves_its_model or ahead or loss_carries_on or not losses_known then 0
            when from_last_checkpoint then 1
            when checkpoint_step is not null then 4
            else 0
        end
        + points_for(same_vocabulary, 0, if(same_file, 0, -4))
        - if(month_apart and not (same_file or from_last_checkpoint or loads_its_model), 4, 0)
        - if(ran_at_once and not same_file and not leaves_its_model, 1, 0) as points,
        2 * from_last_checkpoint::integer + loss_carries_on::integer as hints,
        -- A try belongs with the next start sooner than with the one before.
        if(ahead, positions_ahead, (1::bigint << 40) - positions_ahead) as distance,
        -- Runs in other folders may not have written over each other, so they are rivals even if one came later.
        if(same_home, other_from, '-infinity') as busy_from,
        if(same_home, other_to + to_days(if(same_folder, 0, 2)), 'infinity') as busy_to
    from possible_pairs
),

-- A run has one successor. A claim from another home gives way to a nearer or a better one, and ties leave none.
-- A resume past a gap is no rival to the one that fills the gap.
claims as materialized (
    from best_candidates(weighed_pairs)
    qualify same_home or branches or try or count(*) over (
        partition by candidate, branches, try, steps_fit order by same_home desc, points + hints desc
    ) = 1
),

-- Of several that go on from one checkpoint in different ways, at most the one that is most like it is the same run.
forks as (
    select
        candidate, base_step, try,
        max(started_at) < min(ended_at) as side_by_side,
        if(arg_min(way, (-points, way)) = arg_max(way, (points, way)), arg_max(way, points), null) as main_way
    from claims
    where not (branches or ahead or idle)
    group by candidate, base_step, try
    having count(*) > 1
)

select
    seeker as process,
    claims.candidate as predecessor,
    branches or (forks.candidate is not null and not (ahead or idle)
        and if(claims.try, not same_file and side_by_side, way is distinct from main_way)) is true as branches,
    branch_step as checkpoint_step,
    concat_ws(
        ', ',
        case
            when ahead then 'a failed start of the next attempt'
            when loads_its_model then 'loads its checkpoint'
            when from_last_checkpoint then 'starts at its last checkpoint'
            when idle then 'a failed start after it'
            when steps_fit then 'starts at a step that it reached'
            else 'resumes past a gap in the steps'
        end,
        case
            when same_file then 'same file'
            when same_folder then 'same folder'
            when same_home then 'neighbouring folder'
        end,
        case when same_model then 'same model path' when moved then 'the model has moved' end,
        case when same_recipe then 'same options' when same_data then 'same data' end,
        if(same_task, 'same array task', null),
        if(loss_carries_on, 'the loss carries on', null)
    ) as reason
from claims
left join forks
    on claims.candidate = forks.candidate and claims.base_step is not distinct from forks.base_step
    and claims.try = forks.try
