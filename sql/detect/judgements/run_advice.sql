-- One row per run. `tips` maps a topic of its toolkit's advice.yaml to the text. `calmer` says how to train more
-- calmly and `stop_sooner` how to stop in time. Neither names an option that is already set or would have no effect.
-- key: run_id
select
    run_id,
    tips,
    coalesce(precision, logged_precision) as precision,
    concat(
        'a lower <learning_rate>',
        if(
            warmup_steps > 0 or not warmup_needs_schedule,
            ' or ' || coalesce(tips['longer_warmup'], 'a longer <warmup_steps>'),
            null
        ),
        if(clip_norm = 0, ', and ' || coalesce(tips['clip'], 'set <clip_norm>'), null)
    ) as calmer,
    if(early_stopping is null, coalesce(tips['early_stopping'], 'set <early_stopping>'), null) as stop_sooner
from runs
left join (select run_id, attempt as attempts, warmup_steps, clip_norm, precision, early_stopping from settings)
    using (run_id, attempts)
left join (select run_id, attempt as attempts, value as logged_precision from config where key = 'reported.precision')
    using (run_id, attempts)
left join toolkits using (toolkit)
left join (select toolkit, map(list(topic), list(text)) as tips from advice group by toolkit) using (toolkit)
