-- What did loss do at every change of batch, including those where nothing happened? Loss also falls by itself, so
-- `finding` says whether a move stands out from the curve's trend and noise.
-- Where a finding begins at the change, the figures of its loss are the finding's own.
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
        max(try_cast([before, after] as double[])) filter (key = 'tokens_per_update') as stated_tokens,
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
    select changed.run_id, place, steps.step, steps.step > changed.step as is_after, loss, tokens_per_update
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
        avg(loss) filter (is_after) as loss_after,
        max(step) as last_line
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

-- A divergence or a spike shows on a later line than its cause.
found as (
    select
        changed.run_id,
        changed.place,
        arg_min(findings, (-severity_rank(severity), kind, finding_id)) as finding
    from changed
    left join training using (run_id, place)
    inner join findings on findings.run_id = changed.run_id
    where
        kind in ('loss_shift', 'periodic_loss', 'loss_spike', 'divergence')
        and (
            findings.step = changed.step or list_contains(findings.steps, changed.step)
            or (
                kind in ('loss_spike', 'divergence')
                and place_in_run(findings.attempt, findings.step) between place and later_place
                and (findings.step <= last_line or (kind = 'divergence' and list_contains(aligned_with, 'batch')))
            )
        )
    group by all
),

outcomes as (
    select
        changed.*,
        nominal_before,
        nominal_after,
        coalesce(stated_tokens, [tokens_before, tokens_after]) as tokens,
        finding,
        if(finding.kind in ('loss_shift', 'periodic_loss') and finding.step = step, finding.metric, null)
            as measured,
        if(measured = 'loss', [finding.before, finding.after], [loss_before, loss_after]) as losses,
        if(measured = 'validation_loss', [finding.before, finding.after], [valid_loss_before, valid_loss_after])
            as valid_losses,
        if(finding.metric = 'validation_loss', valid_losses, losses) as moved,
        coalesce(tokens[2] > tokens[1], nominal_after > nominal_before) as grew
    from changed
    left join training using (run_id, place)
    left join validated using (run_id, place)
    left join found using (run_id, place)
    left join nominal using (run_id, attempt, step)
)

select
    runs.name,
    step,
    change,
    nominal_before,
    nominal_after,
    round(tokens[1])::bigint as tokens_before,
    round(tokens[2])::bigint as tokens_after,
    losses[1] as loss_before,
    losses[2] as loss_after,
    percent_change(losses[1], losses[2]) as loss_percent,
    valid_losses[1] as valid_loss_before,
    valid_losses[2] as valid_loss_after,
    percent_change(valid_losses[1], valid_losses[2]) as valid_loss_percent,
    finding.kind as finding,
    finding.severity,
    finding.likely_cause,
    finding.summary,
    attempt,
    outcomes.path,
    outcomes.line,
    run_id,
    finding.finding_id,
    finding.metric,
    case
        when finding.kind in ('divergence', 'loss_spike') or (isfinite(losses[1]) and not isfinite(losses[2]))
            then 'harmed'
        when finding.kind = 'periodic_loss' then 'swings'
        when finding is not null then if(
            -- A shift that follows the batch turns round with it, even where the trend hides that.
            coalesce(
                if(finding.likely_cause = 'batch', grew = first(grew) over same_finding, null)
                = (finding.direction = 'up'),
                moved[2] > moved[1],
                finding.direction = 'up'
            ),
            'harmed', 'helped'
        )
    end as outcome
from outcomes
inner join runs using (run_id)
window same_finding as (partition by finding.finding_id order by step is distinct from finding.step, place)
order by runs.name, attempt, step
