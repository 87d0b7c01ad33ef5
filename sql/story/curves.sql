-- Each curve as its mean in each of $columns equal stretches of steps. One value that is not finite makes its stretch
-- so.
with points as (
    select step, curve, value
    from (
        select
            step, loss, lr, tokens_per_update,
            if(pause in ('start', 'validation', 'save'), null, tgt_tok_s) as tgt_tok_s
        from steps
        where not superseded
    ) unpivot (value for curve in (loss, lr, tokens_per_update, tgt_tok_s))
    union all
    select step, 'validation ' || metric, value from validations where not superseded
),

placed_points as (
    select *, min(step) over () as first_step, max(step) over () as last_step from points
)

select
    curve,
    list_position(validation_loss_curves(), curve) as loss_preference,
    least((step - first_step) * $columns // greatest(last_step - first_step, 1), $columns - 1) as position,
    avg(value) as value,
    first_step,
    last_step
from placed_points
group by all
order by curve, position
