-- What the detectors found, with an id, a place in the log, a count of occurrences, and advice in the toolkit's option
-- names.
-- key: finding_id
-- needs: found
-- columns: finding_id varchar, run_id varchar, attempt integer, kind varchar, severity varchar, step bigint,
-- columns: end_step bigint, steps bigint[], metric varchar, direction varchar, before double, after double,
-- columns: aligned_with varchar[], likely_cause varchar, summary varchar, advice varchar, path varchar, line bigint,
-- columns: logged_at timestamp, occurrences integer, latest_attempt integer, incident_id varchar
with items as (
    select
        found.* replace (coalesce(incident, step::varchar, '') as incident), found.rowid as item, toolkit,
        runs.run_id as run, runs.path as run_path, runs.line as run_line
    from found
    inner join runs using (run_id)
),

sought_lines as (
    select
        item, run as run_id, coalesce(shown_at, step) as step, attempt as sought_attempt, metric as sought_metric,
        coalesce(starts_with(metric, 'validation'), false) as validated
    from items
),

places as (
    select
        item,
        arg_min(
            {'attempt': attempt, 'path': path::varchar, 'line': line, 'logged_at': logged_at},
            (
                attempt != sought_attempt, (metric is not null) != validated, superseded, attempt,
                -- The metric's own line, where a validation prints several.
                list_position(if(sought_metric = 'validation_loss', validation_losses(), [sought_metric[12:]]), metric),
                line
            )
        ) as place
    from (
        select run_id, step, attempt, path, line, logged_at, superseded, null as metric from steps
        union all
        select run_id, step, attempt, path, line, logged_at, superseded, metric from validations
    )
    inner join sought_lines using (run_id, step)
    group by item
),

ids as (
    select
        item,
        md5(concat_ws(' ', run_id, kind, incident, nullif(
            row_number() over (partition by run_id, kind, incident order by step, attempt, metric, summary), 1
        )))[:16] as finding_id
    from items
),

-- A toolkit with no such option gets the setting in plain words.
options as (
    select toolkit, map(list('<' || setting || '>'), list(coalesce(key, replace(setting, '_', ' ')))) as option_name
    from (select distinct toolkit from runs)
    cross join (select distinct setting from option_names)
    left join option_names using (toolkit, setting)
    group by toolkit
)

select
    finding_id,
    run_id,
    coalesce(items.attempt, place.attempt) as attempt,
    kind,
    coalesce(severity, 'warning') as severity,
    step,
    end_step,
    coalesce(steps, if(step is null, [], [step])) as steps,
    metric,
    coalesce(direction, case when after > before then 'up' when after < before then 'down' end) as direction,
    -- Sums differ in their last bits with the order of the threads.
    format('{:.6g}', before) as before,
    format('{:.6g}', after) as after,
    coalesce(aligned_with, []) as aligned_with,
    likely_cause,
    summary,
    list_reduce(
        regexp_extract_all(advice, '<[a-z_]+>'),
        lambda text, mark: replace(text, mark, coalesce(option_name[mark], mark)),
        advice
    ) as advice,
    coalesce(items.path, place.path, run_path) as path,
    if(items.path is null, coalesce(items.line, place.line, run_line), items.line) as line,
    coalesce(items.logged_at, place.logged_at) as logged_at,
    coalesce(occurrences, repeats + 1, 1) as occurrences,
    coalesce(latest_attempt, items.attempt, place.attempt) as latest_attempt,
    null as incident_id
from items
inner join ids using (item)
left join places using (item)
left join repeats using (item)
left join options using (toolkit)
