-- One row per progress line that the final model went through. `point` counts them within the run, from 0.
-- key: run_id, point
with usual_windows as (
    select
        run_id,
        attempt,
        sum(updates) / sum(windows) >= 5 as long_windows,
        nullif(arg_max(pause, (windows, pause = 'none', pause)), 'start') as usual_pause
    from paces
    group by run_id, attempt
),

lines as (
    select
        run_id,
        attempt,
        step,
        -- A summed loss is proportional to the batch by definition.
        if(loss_unit = 'update', log_loss(loss / tokens_per_update), log_loss(loss)) as log_loss,
        positive(lr) as lr,
        ln(positive(tokens_per_update))::float as log_batch,
        ln(positive(micro_batch_tokens))::float as log_micro_batch,
        ln(positive(src_tok_s / tgt_tok_s))::float as log_length_ratio,
        case
            -- Where every window holds a save, windows still compare with each other.
            when pause is null or pause in ('epoch', usual_pause)
                then ln(positive(coalesce(tgt_tok_s, src_tok_s)))::float
        end as log_speed,
        positive(grad_norm) as grad_norm,
        finite(seconds) as seconds
    from steps
    left join usual_windows using (run_id, attempt)
    -- A trainer may report its first updates one by one, and those are far noisier than the windows that follow.
    where not superseded and (updates = 1 and long_windows) is not true
)

select
    *,
    (row_number() over own - 1)::integer as point,
    lag(step) over own as previous_step,
    lag(lr) over own as previous_lr
from lines
window own as (partition by run_id order by step, attempt)
