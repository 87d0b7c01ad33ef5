-- One row per process, with how it began and how far it got over all of its files.
with members as (
    select copies.*, process from copies inner join process_launches using (launch) where launch = original
),

totals as (
    select
        process,
        min(toolkit) as toolkit,
        sum(rows)::bigint as rows,
        min(first_step) as first_step,
        max(reached) as reached,
        max(saved_step) as saved_step,
        arg_min(interval, precedence) as interval,
        arg_min(model_path, (launch != process, precedence)) as model_path,
        coalesce(max(ended_at) filter (not tensorboard), max(ended_at)) as ended_at,
        max(modified_at) as modified_at,
        max(ended) as ended,
        arg_min(valid_every, precedence) as valid_every,
        bool_or(rates_count_source) as rates_count_source
    from members
    -- A validation log goes on through later processes.
    where rows > 0 or scores = 0 or launch = process
    group by process
),

joined as (
    select
        members.* exclude (
            toolkit, rows, first_step, reached, saved_step, interval, model_path, model, ended_at, modified_at, ended,
            valid_every, rates_count_source
        ),
        totals.* exclude (process)
    from members
    inner join totals using (process)
    where launch = process
)

select
    *,
    coalesce(model_of(model_path), model_of(loaded)) as model,
    -- The step that it began from. The first progress line comes at most one interval later.
    coalesce(resume_step, first_step - ceil(coalesce(interval, 0))::bigint, first_score_step - 1) as base_step,
    case
        when resume_step is not null then resume_step > 0
        when first_step is not null then first_step > coalesce(1.5 * interval, if(resumes or not headed, 0, first_step))
        else resumes or (not headed and reached is not null)
    end as continues,
    coalesce(first_step < resume_step, false) as resets_counter,
    reached is null as idle
from joined
