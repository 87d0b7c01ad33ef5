-- One row per run whose scores can be compared, with the name of its task. Tasks that would share a name are numbered
-- from the oldest. A user's label `task` stands for the validation data. A task is `certain` unless it rests on a bare
-- relative path or on the size of the vocabulary.
-- key: run_id
with keyed_runs as (
    select
        run_id,
        started_at,
        path,
        best_metric || ' on ' || coalesce(value, validation_name)
        || concat(if(is_translation_score(best_metric), null, format(', vocabulary {:,}', vocabulary))) as title,
        (coalesce(value, validation_key), if(is_translation_score(best_metric), null, loss_key))::varchar as task_key,
        value is not null or basis = 'path' as certain
    from modelled_runs
    inner join run_profiles using (run_id)
    left join (from labels where label = 'task') using (run_id)
    where title is not null
),

namesakes as (
    select
        title,
        task_key,
        row_number() over (partition by title order by min(started_at), min(path), task_key) as number
    from keyed_runs
    group by title, task_key
)

select run_id, concat(title, ' #' || nullif(number, 1)) as task, certain
from keyed_runs
inner join namesakes using (title, task_key)
