-- The runs that hold every word of $search, the latest first. Their settings are those behind the best score, or else
-- the last attempt's.
with latest as (
    select settings.*
    from settings
    inner join runs using (run_id)
    qualify row_number() over (partition by run_id order by attempt is distinct from best_attempt, attempt desc) = 1
),

measured as (
    select run_id, attempt, tokens_per_update from profiles
)

select
    run_id,
    name as "Run",
    'run?run=' || run_id as link,
    runs.toolkit as "Toolkit",
    replace(status, '_', ' ') as "Status",
    warnings as "Findings",
    replace(problem, '_', ' ') as "Problem",
    last_step as "Steps",
    best_metric as metric,
    round(best_value, 3) as best,
    best_step as "Best step",
    round(last_loss, 3) as "Last loss",
    round(hours, 2) as "Hours",
    ended_at::date as "Last logged",
    round(tokens_per_update)::bigint as "Tokens per update",
    coalesce(nominal_batch, "Tokens per update") as "Batch",
    if(nominal_batch is null and "Batch" is not null, 'tokens, measured', batch_unit) as "Batch unit",
    devices as "Devices",
    optimizer as "Optimizer",
    format('{:.3g}', peak_learning_rate)::double as "Peak rate",
    schedule as "Schedule",
    warmup_steps as "Warm-up",
    architecture as "Architecture",
    layers as "Layers",
    width as "Width",
    tgt_vocab_size as "Vocabulary",
    precision as "Precision",
    path as "Log"
from runs
left join latest using (run_id)
left join measured using (run_id, attempt)
inner join run_health using (run_id)
where list_bool_and([
    contains(
        lower(concat_ws(
            ' ', name, path, runs.toolkit, status, if(failed, 'failed', null), problem, optimizer, schedule,
            architecture, precision
        )),
        word
    )
    for word in string_split(lower($search), ' ')
])
order by ended_at desc nulls last, name
