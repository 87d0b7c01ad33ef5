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
    where what = 'batch' and run_id in (select run_id from runs where run_matches(runs, $run))
    group by run_id, attempt, step
    window in_order as (partition by run_id order by attempt, step)
),

trained as (
    select
        changed.run_id,
        changed.place,
        place_in_run(steps.attempt, steps.step) > changed.place as is_after,
        arg_min(
            {'loss': loss, 'tokens': tokens_per_update}, abs(place_in_run(steps.attempt, steps.step) - changed.place), $lines
        ) as nearest
    from steps
    inner join changed on steps.run_id = changed.run_id
    where
        place_in_run(steps.attempt, steps.step) between earlier_place + 1 and later_place
        and is_after = (steps.step > changed.step)
    group by all
),

training as (
    select
        run_id,
        place,
        any_value(list_median([line.tokens for line in nearest])) filter (not is_after) as tokens_before,
        any_value(list_median([line.tokens for line in nearest])) filter (is_after) as tokens_after,
        any_value(list_avg([line.loss for line in nearest])) filter (not is_after) as loss_before,
        any_value(list_avg([line.loss for line in nearest])) filter (is_after) as loss_after
    from trained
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
        metric in ('loss', 'perplexity', 'sentence_loss', 'summed_loss')
        and place_in_run(scores.attempt, scores.step) between earlier_place + 1 and later_place
    group by changed.run_id, changed.place, metric
    qualify row_number() over (
        partition by changed.run_id, changed.place order by valid_loss_before is null or valid_loss_after is null, metric
    ) = 1
),

nominal as (
    select run_id, attempt, nominal_batch, lag(nominal_batch) over (partition by run_id order by attempt) as earlier_batch
    from attempts
    semi join changed using (run_id)
),

found as (
    select
        changed.run_id,
        changed.place,
        arg_min(findings, (list_position(['critical', 'warning', 'info'], severity), kind, finding_id)) as finding
    from findings
    inner join changed on findings.run_id = changed.run_id
    where
        kind in ('loss_shift', 'periodic_loss', 'loss_spike', 'divergence')
        and (findings.step = changed.step or list_contains(findings.steps, changed.step))
    group by all
),

restarts as (
    select distinct run_id, attempt, step, true as restarted
    from changes
    where what = 'restart' or (what = 'batch' and origin = 'config')
)

select
    runs.name,
    step,
    change,
    if(restarted, earlier_batch, nominal_batch) as nominal_before,
    nominal_batch as nominal_after,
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
left join nominal using (run_id, attempt)
left join restarts using (run_id, attempt, step)
order by runs.name, attempt, step
