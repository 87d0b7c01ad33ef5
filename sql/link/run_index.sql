-- One row per run. `signature` changes whenever anything that its rows are made from does.
-- A branch is compared with its parent, so a family is modelled together and has one signature.
-- key: run_id
with contents as (
    select
        run_id,
        min(source) as first_source,
        sum(weight)::bigint as weight,
        bit_xor(hash(attempt, launch, piece, scores_from, from_step, to_step, checkpoints)) as signature
    from pieces
    group by run_id
),

-- A log is quiet once it has missed a few lines.
activity as (
    select
        run_id,
        bit_xor(hash(attempt, overwrites_step, config_source, joined_by, followed)) as signature,
        if(
            arg_max_null(ended, attempt) is not null,
            null,
            max(last_written(modified_at, ended_at) + to_seconds(greatest(
                getvariable('quiet_after_hours') * 3600,
                3 * seconds_between(first_progress_at, last_progress_at) / nullif(rows - 1, 0)
            )))
        ) as quiet_at
    from run_processes
    left join attempt_configs using (run_id, attempt)
    group by run_id
)

select
    run_id,
    name,
    former_ids,
    parent_run_id,
    branch_step,
    coalesce(family_id, run_id) as family_id,
    first_source,
    weight,
    if(quiet_at > getvariable('now'), quiet_at, null) as active_until,
    bit_xor(hash(
        run_id, contents.signature, activity.signature, parent_run_id, branch_step, active_until is null,
        getvariable('fingerprint')
    )) over (partition by coalesce(family_id, run_id)) as signature
from contents
inner join activity using (run_id)
inner join run_names using (run_id)
inner join run_ids using (run_id)
left join lineage using (run_id)
