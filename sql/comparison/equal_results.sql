-- One row per axis (step, tokens, hours) and curve: its value in each of $runs at the furthest point that all reached.
-- A score between two validations is interpolated. Training loss is the mean of the last 5% of the way there.
with lines as materialized (
    select
        run_id,
        step,
        loss,
        -- A log that begins at a resume does not tell what came before.
        first_value(step <= coalesce(updates, 0)) over (partition by run_id order by attempt, step) as from_start,
        if(from_start, tokens_seen, null) as tokens,
        if(from_start, hours, null) as hours
    from timeline
    where run_id in (select unnest($runs)) and not superseded
),

scores as (
    select
        validations.run_id,
        'validation ' || metric as curve,
        validations.step::double as step,
        tokens * validations.step / lines.step as tokens,
        hours * validations.step / lines.step as hours,
        value
    from validations
    asof left join lines on validations.run_id = lines.run_id and validations.step >= lines.step
    where validations.run_id in (select unnest($runs)) and not superseded
),

points as (
    from (
        select run_id, 'training loss' as curve, step::double as step, tokens, hours, loss as value
        from lines
        where loss is not null
        union all by name
        from scores
    ) unpivot (place for axis in (step, tokens, hours))
),

reach as (
    select axis, curve, min(last_place) as goal
    from (select axis, curve, run_id, min(place) as first_place, max(place) as last_place from points group by all)
    group by all
    having count(*) = len($runs) and max(first_place) <= min(last_place)
),

neighbouring_points as (
    select
        axis,
        curve,
        goal,
        run_id,
        avg(value) filter (curve = 'training loss' and place between 0.95 * goal and goal) as recent,
        arg_max({'place': place, 'value': value}, place) filter (place <= goal) as below,
        arg_min({'place': place, 'value': value}, place) filter (place > goal) as above
    from points
    inner join reach using (axis, curve)
    group by all
)

select
    axis,
    goal as place,
    curve,
    list(
        coalesce(recent, if(
            below.place = goal, below.value,
            below.value + (above.value - below.value) * (goal - below.place) / (above.place - below.place)
        ))
        order by list_position($runs, run_id)
    ) as "values"
from neighbouring_points
group by axis, goal, curve
order by list_position(['step', 'tokens', 'hours'], axis), curve
