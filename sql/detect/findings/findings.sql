-- What the detectors found, with an id, a place in the log, a count of occurrences, and advice in the toolkit's option
-- names.
-- key: finding_id
with numbered as (
    select
        * replace (coalesce(shown_at, step) as shown_at, coalesce(incident, step::varchar, '') as incident),
        row_number() over () as item,
        coalesce(starts_with(metric, 'validation'), false) as validated
    from found
),

lines as (
    select run_id, step as shown_at, attempt, path, line, logged_at, superseded, null as metric from steps
    union all
    select run_id, step, attempt, path, line, logged_at, superseded, metric from validations
),

places as (
    select
        item,
        arg_min(
            {'attempt': lines.attempt, 'path': lines.path, 'line': lines.line, 'logged_at': lines.logged_at},
            (
                lines.attempt != numbered.attempt, (lines.metric is not null) != validated, superseded, lines.attempt,
                -- The metric's own line, where a validation prints several.
                list_position(
                    if(numbered.metric = 'validation_loss', validation_losses(), [numbered.metric[12:]]), lines.metric
                ),
                lines.line
            )
        ) as place
    from numbered
    inner join lines using (run_id, shown_at)
    group by item
),

line_spacings as (
    select
        run_id,
        metric is not null as validated,
        (max(shown_at) - min(shown_at)) / nullif(count(distinct shown_at) - 1, 0) as spacing
    from lines
    where run_id in (select run_id from numbered where len(steps) > 1)
    group by all
),

gaps as (
    select item, spacing, at_step, at_step - lag(at_step) over (partition by item order by at_step) as gap
    from (select item, run_id, validated, unnest(steps) as at_step from numbered where occurrences is null)
    left join line_spacings using (run_id, validated)
),

-- A step continues the occurrence before it if it is on the next line of the log, keeps the period of the three
-- before it, or is one more of a steady stream of ten or more.
repeats as (
    select item, count(*) as repeats
    from (
        select item
        from gaps
        where gap > 0
        window earlier as (partition by item order by at_step rows between unbounded preceding and 1 preceding)
        qualify (
            gap <= 1.5 * spacing
            or (abs(gap - lag(gap) over earlier) <= gap / 10 and abs(gap - lag(gap, 2) over earlier) <= gap / 10)
            or (count(*) over earlier >= 9 and gap <= 2 * max(gap) over earlier)
        ) is not true
    )
    group by item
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
    md5(concat_ws(' ', run_id, kind, incident, nullif(
        row_number() over (partition by run_id, kind, incident order by step, numbered.attempt, metric, summary), 1
    )))[:16] as finding_id,
    run_id,
    coalesce(numbered.attempt, place.attempt) as attempt,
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
    coalesce(numbered.path, place.path, runs.path) as path,
    if(numbered.path is null, coalesce(numbered.line, place.line, runs.line), numbered.line) as line,
    coalesce(numbered.logged_at, place.logged_at) as logged_at,
    coalesce(occurrences, repeats + 1, 1) as occurrences,
    coalesce(latest_attempt, numbered.attempt, place.attempt) as latest_attempt,
    null as incident_id
from numbered
inner join runs using (run_id)
left join places using (item)
left join repeats using (item)
left join options using (toolkit)
