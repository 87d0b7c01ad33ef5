-- What ends attempts before their time, and how often? Messages that differ only in numbers and quoted names count as
-- one.
-- $run text: Only runs with this in their name or path, or with this id.
select
    ended_by,
    count(*) as attempts,
    count(distinct run_id) as runs,
    count(*) filter (attempts.first_step is null) as before_training,
    arg_min(left(end_text, 200), (name, attempt)) as message,
    arg_min(name, (name, attempt)) as example_run,
    arg_min(concat(end_path, ':', end_line), (name, attempt)) as example_place
from attempts
inner join runs using (run_id)
where run_matches(runs, $run) and ended_by not in ('finished', 'early_stopping')
group by
    ended_by,
    -- A shell's report of a killed job ends in the whole command line.
    left(regexp_replace(
        regexp_replace(end_text, '^\S+: line \d+: +\d+ (\w+).*', '\1'), '''[^'']*''|"[^"]*"|\S*[\d/]\S*', '#', 'g'
    ), 80)
order by attempts desc, ended_by, message
