-- One row per option, or fact that the log states, that differs across a restart and is known on both sides.
-- key: run_id, attempt, key, origin
-- materialized: view
select
    restarts.run_id,
    restarts.attempt,
    restarts.step,
    coalesce(new.path, restarts.path) as path,
    if(new.path is null, restarts.line, new.line) as line,
    option_topics.what,
    regexp_replace(new.key, '^reported\.', '') as key,
    old.value as before,
    new.value as after,
    if(starts_with(new.key, 'reported.'), 'log', 'config') as origin
from restarts
inner join config as new on restarts.run_id = new.run_id and restarts.attempt = new.attempt
inner join config as old on restarts.run_id = old.run_id and restarts.parent = old.attempt and new.key = old.key
inner join runs on restarts.run_id = runs.run_id
inner join option_topics on runs.toolkit = option_topics.toolkit and new.key = option_topics.key
where
    values_differ(old.value, new.value)
    -- A trainer's estimate of a batch that is fitted to memory differs a little from start to start.
    and (
        starts_with(new.key, 'reported.') and option_topics.what = 'batch'
        and abs(option_number(new.value) / option_number(old.value) - 1) < getvariable('changes.min_estimate_size')
    ) is not true
