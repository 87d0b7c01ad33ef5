-- The runs that hold every word of $search, with the settings of their last attempt. The latest come first.
with latest as (
    select * from settings qualify row_number() over (partition by run_id order by attempt desc) = 1
),

open_findings as (
    select run_id, count(*) as findings
    from findings
    anti join acknowledged using (finding_id)
    where severity != 'info'
    group by run_id
)

select
    run_id,
    'run?run=' || run_id as link,
    name as "Run",
    runs.toolkit as "Toolkit",
    replace(status, '_', ' ') as "Status",
    coalesce(findings, 0) as "Findings",
    last_step as "Steps",
    best_metric as "Metric",
    round(best_value, 3) as "Best",
    best_step as "Best step",
    round(last_loss, 3) as "Last loss",
    round(hours, 2) as "Hours",
    ended_at::date as "Last logged",
    nominal_batch as "Batch",
    batch_unit as "Batch unit",
    devices as "Devices",
    optimizer as "Optimizer",
    format('{:.3g}', peak_learning_rate) as "Peak rate",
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
left join open_findings using (run_id)
where list_bool_and([
    contains(
        lower(concat_ws(' ', name, path, runs.toolkit, status, optimizer, schedule, architecture, precision)), word
    )
    for word in string_split(lower($search), ' ')
])
order by ended_at desc nulls last, name
