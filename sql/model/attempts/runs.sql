-- One row per run. A log that has gone quiet short of its planned end was killed; with no planned end, nobody can tell.
-- key: run_id
with stragglers as (
    -- A second job on the model fails when the first completes the training and its files are cleared away.
    select run_id, attempt, true as straggler
    from attempts as late
    semi join attempts as done
        on late.run_id = done.run_id and done.ended_by in ('finished', 'early_stopping')
        and late.last_step <= done.last_step and late.ended_at >= done.ended_at
        and seconds_between(done.ended_at, late.started_at) < 60
    where ended_by = 'error' and first_step is not null
),

totals as (
    select
        run_id,
        arg_min(attempts.path, attempt) as path,
        arg_min(attempts.line, attempt) as line,
        any_value(toolkit) as toolkit,
        arg_max(attempts.version, attempt) as version,
        count(*) as attempts,
        min(attempts.first_step) as first_step,
        arg_max(attempts.last_step, finish_order) filter (straggler is null) as last_step,
        arg_max(attempts.planned_steps, finish_order) as planned_steps,
        arg_max_null(ended_by, finish_order) filter (straggler is null) as ended_by,
        min(attempts.started_at) as started_at,
        max(attempts.ended_at) as ended_at,
        round(sum(seconds), 6) / 3600 as hours,
        arg_max(model_path, attempt) as model_path
    from attempts
    inner join linked_attempts using (run_id, attempt)
    left join stragglers using (run_id, attempt)
    group by run_id
),

last_lines as (
    select run_id, arg_max(loss, step) as last_loss, arg_max_null(loss_unit, step) as loss_unit
    from steps
    where not superseded
    group by run_id
)

select
    totals.* exclude (ended_by),
    name,
    parent_run_id,
    branch_step,
    case
        when ended_by = 'finished' then 'finished'
        when ended_by = 'early_stopping' then 'stopped_early'
        when ended_by in ('divergence', 'out_of_memory', 'error') then 'crashed'
        when ended_by is not null then 'killed'
        when active_until is not null then 'running'
        when last_step < planned_steps then 'killed'
        else 'unknown'
    end as status,
    last_loss,
    loss_unit,
    best_metric,
    best_value,
    best_step,
    -- The fleet stage fills these in.
    null as former_ids,
    null as task,
    null as recipe,
    null as best_attempt,
    null as best_is_highest
from totals
inner join run_index using (run_id)
left join last_lines using (run_id)
left join best_scores using (run_id)
