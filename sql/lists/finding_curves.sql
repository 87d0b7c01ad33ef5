-- The curves around each finding in $finding_ids, in at most $buckets stretches of steps. Each stretch
-- keeps its lowest and its highest point, so a spike survives, and its first NaN or infinity as a NULL value.
-- `series` is `metric` for what moved and `cause` for the batch or the learning rate that moved with it.
with charted_findings as (
    select
        finding_id, run_id, attempt, step,
        greatest(step, end_step, list_max(steps)) as last_step,
        end_step is null and kind in ('divergence', 'not_learning', 'plateau', 'overfitting', 'useless_model')
            as lasting,
        case
            when metric in ('grad_norm', 'tgt_tok_s', 'src_tok_s', 'lr', 'tokens_per_update') then metric
            when kind in ('slowdown', 'stall', 'overhead') then 'tgt_tok_s'
            when metric = 'loss' and kind not in ('plateau', 'overfitting', 'stopped_early') then 'loss'
            else 'validation ' || regexp_replace(metric, '^(validation|valid)[ _.]', '')
        end as wanted,
        if(
            wanted = 'validation loss',
            validation_loss_curves() || ['loss'],
            [wanted, 'loss']
        ) as choices,
        case coalesce(likely_cause, list_min(list_intersect(aligned_with, ['batch', 'learning_rate'])))
            when 'batch' then 'tokens_per_update'
            when 'learning_rate' then 'lr'
        end as cause
    from findings
    where finding_id in (select unnest($finding_ids::varchar[])) and kind != 'config' and step is not null
),

charted_scores as (
    from validations semi join charted_findings using (run_id)
),

points as materialized (
    select run_id, attempt, step, superseded, curve, value
    from (
        select run_id, attempt, step, superseded, loss, grad_norm, lr, tokens_per_update,
            if(pause is null or validated_often, tgt_tok_s, null) as tgt_tok_s,
            if(pause is null or validated_often, src_tok_s, null) as src_tok_s
        from (
            select *, avg((pause is not null)::int) over (partition by run_id) > 0.5 as validated_often
            from steps semi join charted_findings using (run_id)
        )
    )
    unpivot (value for curve in (loss, grad_norm, lr, tokens_per_update, tgt_tok_s, src_tok_s))
    union all
    from score_curves(charted_scores)
),

extents as (
    select run_id, curve, (max(step) - min(step)) * greatest(0.1, 30 / count(*)) as margin
    from points
    group by run_id, curve
),

-- A validation loss may be printed in another form. A finding about no curve, such as a crash, is shown on the loss.
metric_curves as (
    select charted_findings.*, 'metric' as series, curve, greatest(margin, (last_step - step) / 4) as margin
    from charted_findings
    inner join extents on charted_findings.run_id = extents.run_id and list_contains(choices, curve)
    qualify row_number() over (partition by finding_id order by list_position(choices, curve)) = 1
),

windows as (
    from metric_curves
    union all
    select * replace ('cause' as series, cause as curve) from metric_curves where cause != curve
),

-- Steps that a resume threw away are shown only for a finding that lies in them.
bucketed_points as (
    select
        finding_id, series, curve, points.step, points.superseded, value,
        least(
            $buckets - 1,
            floor($buckets * (points.step - min(points.step) over own) / (
                max(points.step) over own - min(points.step) over own + 1
            ))
        ) as bucket
    from windows
    inner join points using (run_id, curve)
    where
        points.step >= windows.step - margin and (points.step <= last_step + margin or lasting)
        and (not points.superseded or points.attempt = windows.attempt)
    window own as (partition by finding_id, series)
),

extremes as (
    select
        finding_id, series, curve, superseded,
        unnest(thinned({'step': step, 'value': finite(value)}, value, step)) as point
    from bucketed_points
    group by finding_id, series, curve, superseded, bucket
)

select finding_id, series, curve, superseded, point.step as step, point.value as value
from extremes
order by finding_id, series desc, superseded, step, value
