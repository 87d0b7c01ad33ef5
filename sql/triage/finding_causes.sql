-- One row per finding, with the incident that it belongs to. An id is made from the cause alone, never from its runs.
-- docs/teams.md lists the rules in this order.
-- key: finding_id
with duplicated_runs as (
    select run_id, min(attempt) filter (overlapped) as overlapped_from, list(failure) filter (overlapped) as failures,
        max(attempt) filter (failure in ('file', 'disk')) as last_file_failure
    from attempt_outcomes
    semi join (from all_findings where kind = 'concurrent_writers') using (run_id)
    group by run_id
),

outside_causes as (
    select finding_id, arg_min(shared_causes, (preference, subject)) as shared
    from all_findings as finding
    inner join shared_causes using (run_id, kind, attempt)
    group by finding_id
),

own_causes as (
    select
        finding_id,
        run_id,
        kind,
        step,
        end_step,
        failure,
        shared,
        case
            when kind = 'concurrent_writers' then true
            when shared.cause = 'bad_host' then false
            -- One job deletes or rewrites the files that the other has open.
            when kind = 'crash' then (failure in ('file', 'disk') and last_file_failure >= overlapped_from)
                or (failure = 'error' and list_contains(failures, failure))
            when kind in ('lost_progress', 'slowdown', 'stall', 'loss_shift', 'loss_spike', 'broken_validation')
                then overlapped and overlapped_from is not null
        end as duplicated,
        case
            when duplicated then ['duplicate_jobs', '']
            when shared is not null then [shared.cause, shared.subject]
            when kind in ('divergence', 'not_learning') then [kind, run_id]
            when kind in ('loss_shift', 'loss_spike', 'hang') then [kind, finding_id]
            else [kind, concat_ws(
                ' ', severity = 'info', if(kind in ('config', 'ignored_setting', 'overhead'), metric, null),
                likely_cause,
                case
                    when kind in ('config', 'overfitting', 'plateau') then toolkit
                    when kind = 'below_peers' then task
                    else coalesce(runs.recipe, run_id)
                end,
                if(kind = 'crash', failure, null),
                if(
                    kind = 'crash' and failure = 'error',
                    regexp_replace(end_text, '''[^'']*''|"[^"]*"|\S*[/\d]\S*', '', 'g'), null
                )
            )]
        end as cause,
        if(
            severity = 'critical', list_position(['divergence', 'not_learning', 'useless_model', 'below_peers'], kind),
            null
        ) as root_order
    from all_findings as finding
    inner join (select run_id, toolkit, task, recipe from runs) as runs using (run_id)
    left join (select run_id, attempt, failure, overlapped, end_text from attempt_outcomes) using (run_id, attempt)
    left join duplicated_runs using (run_id)
    left join outside_causes using (finding_id)
),

-- What follows from the loss of a run belongs to the finding that tells of that loss.
roots as (
    select
        run_id,
        arg_min(
            {'cause': cause, 'shared': shared, 'id': finding_id, 'step': if(kind = 'divergence', step, null)},
            (root_order, finding_id)
        ) as root
    from own_causes
    where root_order is not null
    group by run_id
),

final_causes as (
    select
        *,
        root is not null and (
            kind in (
                'divergence', 'not_learning', 'useless_model', 'below_peers', 'plateau', 'overfitting', 'small_corpus',
                'filtered_corpus', 'broken_validation', 'stopped_early', 'behind'
            )
            or (kind in ('loss_shift', 'loss_spike', 'skipped_batches') and coalesce(end_step, step) >= root.step)
            or (kind = 'crash' and failure in ('silence', 'signal', 'interrupt') and shared is null)
        ) is true as follows
    from own_causes
    left join roots using (run_id)
)

select
    finding_id,
    md5(if(follows, root.cause, cause)::varchar)[:16] as incident_id,
    if(follows, root.cause, cause)[1] as cause,
    if(follows, root.shared, if(duplicated, null, shared)) as shared,
    follows and finding_id != root.id as follows,
    failure
from final_causes
