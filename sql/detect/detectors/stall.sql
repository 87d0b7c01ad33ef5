-- One gap between progress lines is far longer than the others, or the process is alive and makes no update.
-- severity: warning if it cost much time, otherwise info; critical if training never began.
-- needs: paces where pause != 'start' and slowest / pace >= getvariable('stall.min_ratio');
-- needs: markers where kind = 'corpus_pass' and number >= getvariable('stall.idle_passes')
with uneven_paces as (
    from paces where pause != 'start' and slowest / pace >= getvariable('stall.min_ratio') / 3
),

slow_windows as (
    select
        steps.run_id,
        steps.attempt,
        step,
        steps.updates,
        steps.seconds,
        steps.seconds - steps.updates * pace as lost,
        steps.seconds / steps.updates / pace as ratio
    from (from steps semi join uneven_paces using (run_id)) as steps
    inner join uneven_paces as paces
        on steps.run_id = paces.run_id and steps.attempt = paces.attempt and coalesce(steps.pause, 'none') = paces.pause
    -- The first validation or save of a process also builds what it needs.
    where finite(steps.seconds) >= getvariable('stall.min_seconds') and ratio >= getvariable('stall.min_ratio') / 3
        and (step > first_step or paces.pause = 'none')
),

-- Slow windows side by side are a slowdown.
gaps as (
    select *
    from slow_windows
    window own as (partition by run_id, attempt order by step)
    qualify
        ratio >= getvariable('stall.min_ratio') and lost >= getvariable('stall.min_seconds')
        and (lag(step) over own = step - updates and lag(ratio) over own > ratio / 8) is not true
        and (lead(step - updates) over own = step and lead(ratio) over own > ratio / 8) is not true
),

notable_gaps as (
    select gaps.*, costly(lost, total) as costly
    from gaps
    inner join (select run_id, sum(seconds) as total from paces group by run_id) using (run_id)
    qualify costly = bool_or(costly) over (partition by run_id)
),

-- A corpus that yields no batch is read again and again, with no update in between.
spinning_attempts as (
    select
        run_id,
        attempt,
        max(step) as step,
        max(number) as passes,
        arg_max(markers, markers.line) as latest,
        any_value(first_step) as first_step
    from markers
    inner join (select run_id, attempt, first_step, last_step from attempts) using (run_id, attempt)
    where kind = 'corpus_pass' and (first_step is null or step >= last_step)
    group by run_id, attempt
    having max(number) - if(any_value(first_step) is null, 0, min(number)) >= getvariable('stall.idle_passes')
)

select
    run_id,
    'gap' as incident,
    if(bool_or(costly), 'warning', 'info') as severity,
    arg_min(attempt, step) as attempt,
    min(step - updates) as step,
    min(notable_gaps.step) as shown_at,
    list(notable_gaps.step - updates order by notable_gaps.step) as steps,
    'seconds' as metric,
    arg_min(seconds - lost, notable_gaps.step) as before,
    arg_min(seconds, notable_gaps.step) as after,
    format(
        'Training stood still for {}{} after {}.',
        duration(sum(lost)),
        if(count(*) > 1, ' in all', ''),
        step_list(steps)
    ) as summary,
    'Look in the system''s log at that time for a suspended job, a hung file system or swapping.' as advice
from notable_gaps
group by run_id
union all by name
select
    run_id,
    'spinning' as incident,
    if(first_step is null, 'critical', 'warning') as severity,
    attempt,
    max(attempt) over (partition by run_id) as latest_attempt,
    count(*) over (partition by run_id) as occurrences,
    step,
    format('The process is alive but makes no update: it has begun pass {:,} over the corpus.', passes) as summary,
    'Check that <train_data> is not empty, and that the transforms do not filter out every line.' as advice,
    latest.path,
    latest.line,
    latest.logged_at
from spinning_attempts
qualify row_number() over (partition by run_id order by attempt) = 1
