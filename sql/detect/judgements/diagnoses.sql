-- One row per attempt that was cut off, with its `cause`: an entry of a catalogue, chosen by the error and by what
-- surrounds it. An error that none knows has no cause. docs/failures.md lists the context that counts.
-- key: run_id, attempt
-- needs: cut_attempts
-- columns: run_id run_key
with twins as (
    select run_id, attempt, min(twin) as twin
    from (
        select run_id, unnest([later, earlier]) as attempt, unnest([earlier, later]) as twin
        from (select run_id, attempt as later, overlaps_attempt as earlier from attempts where earlier is not null)
    )
    group by run_id, attempt
),

causes as (
    select
        cut_attempts.*,
        matched_errors.* exclude (run_id, attempt, cause, message),
        edits,
        problems,
        broken,
        twin,
        memory_evidence,
        case
            when cause is null and ending = 'out_of_memory' then 'out_of_memory'
            when memory_cause is not null then memory_cause
            when cause = 'missing_file' and trained and (twin is not null or first_score < last_step)
                then 'vanished_file'
            when cause is not null or ending = 'error' then cause
            when stepless and is_last and (ending in ('silence', 'time_limit') or devices > 1 or broken is not null)
                then case when on_cpu then 'slow_on_cpu' when devices > 1 then 'hang_at_start' else 'no_first_step' end
            else ending
        end as cause
    from cut_attempts
    left join matched_errors using (run_id, attempt)
    left join memory_causes using (run_id, attempt)
    left join last_edits using (run_id, attempt)
    left join start_problems using (run_id, attempt)
    left join twins using (run_id, attempt)
    left join (select run_id, attempt, min(step) as first_score from validations group by all) using (run_id, attempt)
    left join (select run_id, attempt, on_cpu from settings) using (run_id, attempt)
),

-- A toolkit may reword one field of an entry and keep the others.
entries as (
    select
        run_id,
        attempt,
        any_value(kind) as kind,
        arg_min(explanation, layer) as explanation,
        arg_min(remedy, layer) as remedy,
        string_split(string_agg(blames, ' '), ' ') as blames
    from (
        select
            run_id, attempt, kind, explanation, remedy, blames,
            list_position([causes.toolkit, family, catalogue, null], known_errors.toolkit) as layer
        from causes
        inner join known_errors using (cause)
    )
    where layer is not null
    group by run_id, attempt
)

select
    causes.* exclude (
        family, stepless, devices, catalogue, first_name, second_name, words, problems, broken, twin, memory_evidence
    ),
    kind,
    concat_ws(
        ' ',
        memory_evidence,
        if(cause = 'hang_at_start', format('{} devices started, and no step was ever logged.', devices), null),
        coalesce(replace(replace(explanation, first_name, words[1]), second_name, words[2]), explanation),
        right_option,
        if(kind in ('file', 'disk'), 'Attempt ' || twin || ' was running at the same time.', null)
    ) as explanation,
    if(kind in ('file', 'disk') and twin is not null, 'Run only one job at a time on a <model_path>. ', '') || remedy
        as remedy,
    -- An error that names its own cause is put down only to a rule that its entry blames.
    if(trained, null, coalesce(
        if(cause is null or kind = 'symptom', broken, null),
        list_filter(problems, lambda problem: list_has_any(blames, [problem.rule, problem.key]))[1]
    )) as broken
from causes
left join entries using (run_id, attempt)
left join right_options using (run_id, attempt)
