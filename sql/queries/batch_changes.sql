-- What did loss do at every change of batch, including those where nothing happened? Loss also falls by itself, so
-- `finding` says whether a move stands out from the curve's trend and noise.
-- $run text: Only runs with this in their name or path, or with this id.
-- $lines count = 5: Progress lines to average on each side, short of the neighbouring batch changes.
with changed as materialized (
    select
        run_id,
        attempt,
        step,
        place_in_run(attempt, step) as place,
        string_agg(
            concat(key, ' ', coalesce(before, 'unset'), ' -> ', coalesce(after, 'unset')), ', ' order by origin, key
        ) as change,
        arg_min(path, (origin, key)) as path,
        arg_min(line, (origin, key)) as line,
        lag(place, 1, 0) over in_order as earlier_place,
        lead(place, 1, 1::bigint << 62) over in_order as later_place
    from changes
    semi join (from attempts where first_step is not null) using (run_id, attempt)
    where what = 'batch' and run_id in (select run_id from runs where run_matches(runs, $run))
    group by run_id, attempt, step
    window in_order as (partition by run_id order by attempt, step)
),

-- A line's own window tells how many lines away it is, so nothing has to be sorted.
nearby as (
    select changed.run_id, place, steps.step > changed.step as is_after, loss, tokens_per_update
    from steps
    inner join changed on steps.run_id = changed.run_id
    where
        abs(steps.step - changed.step - 0.5::double) < $lines * coalesce(updates, 1)
        and place_in_run(steps.attempt, steps.step) between earlier_place + 1 and later_place
        and is_after = (place_in_run(steps.attempt, steps.step) > place)
),

training as (
    select
        run_id,
        place,
        median(tokens_per_update) filter (not is_after) as tokens_before,
        median(tokens_per_update) filter (is_after) as tokens_after,
        avg(loss) filter (not is_after) as loss_before,
        avg(loss) filter (is_after) as loss_after
    from nearby
    group by all
),

-- OpenNMT-py scores perplexity alone. Both sides are taken from one metric.
validated as (
    select
        changed.run_id,
        changed.place,
        arg_max(if(metric = 'perplexity', ln(positive(value)), value), place_in_run(scores.attempt, scores.step))
            filter (scores.step <= changed.step and scores.attempt <= changed.attempt) as valid_loss_before,
        arg_min(if(metric = 'perplexity', ln(positive(value)), value), place_in_run(scores.attempt, scores.step))
            filter (scores.step > changed.step and scores.attempt >= changed.attempt) as valid_loss_after
    from validations as scores
    inner join changed on scores.run_id = changed.run_id
    where
        list_contains(validation_losses(), metric)
        and place_in_run(scores.attempt, scores.step) between earlier_place + 1 and later_place
    group by changed.run_id, changed.place, metric
    qualify row_number() over (
        partition by changed.run_id, changed.place
        order by valid_loss_before is null or valid_loss_after is null, metric
    ) = 1
),

-- Settings are known for the start of an attempt, so a change in the middle of one has no nominal sizes.
nominal as (
    select
        changes.run_id, changes.attempt, step, old.nominal_batch as nominal_before, new.nominal_batch as nominal_after
    from changes
    inner join attempts as old on changes.run_id = old.run_id and try_cast(before as integer) = old.attempt
    inner join attempts as new on changes.run_id = new.run_id and changes.attempt = new.attempt
    where what = 'restart' and key = 'attempt'
),

found as (
    select
        changed.run_id,
        changed.place,
        arg_min(findings, (-severity_rank(severity), kind, finding_id)) as finding
    from findings
    inner join changed on findings.run_id = changed.run_id
    where
        kind in ('loss_shift', 'periodic_loss', 'loss_spike', 'divergence')
        and (findings.step = changed.step or list_contains(findings.steps, changed.step))
    group by all
)

select
    runs.name,
    step,
    change,
    nominal_before,
    nominal_after,
    round(tokens_before)::bigint as tokens_before,
    round(tokens_after)::bigint as tokens_after,
    loss_before,
    loss_after,
    percent_change(loss_before, loss_after) as loss_percent,
    valid_loss_before,
    valid_loss_after,
    percent_change(valid_loss_before, valid_loss_after) as valid_loss_percent,
    finding.kind as finding,
    finding.severity,
    finding.likely_cause,
    finding.summary,
    attempt,
    changed.path,
    changed.line,
    run_id,
    finding.finding_id
from changed
inner join runs using (run_id)
left join training using (run_id, place)
left join validated using (run_id, place)
left join found using (run_id, place)
left join nominal using (run_id, attempt, step)
order by runs.name, attempt, step
