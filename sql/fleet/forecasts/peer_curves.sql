-- One row per curve of `score_curves`, with the pools in which its peers are looked for: the runs of its task, those
-- validated on the same data, and those of its recipe. Ids and hashes stand in for text, since curves get paired.
-- key: curve
select
    row_number() over (order by run_id, metric)::integer as curve,
    score_curves.* exclude (points),
    status,
    status in ('finished', 'stopped_early') as finished,
    runs.last_step - origin as end_age,
    hash(metric, coalesce(task, run_id), if(is_translation_score(metric), null, loss_key)) as task_pool,
    [task_pool, hash(metric, coalesce(validation_key, run_id)), hash(metric, coalesce(runs.recipe, run_id))] as pools,
    {
        'rate': hash(learning_rate, schedule, warmup_steps, optimizer), 'width': hash(width),
        'ffn': hash(ffn_width), 'depth': hash(layers, decoder_layers), 'batch': hash(nominal_batch, batch_size),
        'noise': hash(dropout, label_smoothing), 'data': hash(train_data)
    } as choices
from score_curves
inner join runs using (run_id)
inner join (select run_id, attempt, validation_key, loss_key from run_profiles) using (run_id)
left join settings using (run_id, attempt)
