-- One row per option, or fact that the log states, that differs across a restart and is known on both sides.
-- A start that never `trained` is compared with the last attempt that did.
-- key: run_id, attempt, key, origin
-- needs: varying_options
-- columns: run_id run_key, attempt integer, step bigint, path varchar, line bigint, what varchar, key varchar,
-- columns: before varchar, after varchar, origin varchar, trained boolean
with relaunches as (
    select run_id, attempt, parent, step, path, line, true as trained from restarts
    union all
    select * from (
        select
            run_id,
            attempt,
            max(attempt) filter (first_step is not null) over so_far as parent,
            coalesce(resumed_from, arg_max(last_step, attempt) filter (first_step is not null) over so_far) as step,
            path,
            line,
            first_step is not null or coalesce(last_step > coalesce(resumed_from, 0), false) as trained
        from attempts
        window so_far as (partition by run_id order by attempt)
    )
    where not trained and parent is not null
),

sizes as (
    select run_id, attempt, train_examples, option_number(value) as corpus_lines
    from settings
    semi join relaunches using (run_id)
    left join (select run_id, attempt, value from config where key = 'reported.corpus_lines') using (run_id, attempt)
),

restarts_with_sizes as (
    select
        restarts.*,
        abs(coalesce(new.corpus_lines / old.corpus_lines, new.train_examples / old.train_examples) - 1)
        < getvariable('changes.min_estimate_size') as same_size
    from relaunches as restarts
    left join sizes as old on restarts.run_id = old.run_id and restarts.parent = old.attempt
    left join sizes as new on restarts.run_id = new.run_id and restarts.attempt = new.attempt
)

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
    if(starts_with(new.key, 'reported.'), 'log', 'config') as origin,
    trained
from restarts_with_sizes as restarts
inner join varying_options as new on restarts.run_id = new.run_id and restarts.attempt = new.attempt
inner join varying_options as old
    on restarts.run_id = old.run_id and restarts.parent = old.attempt and new.key = old.key
inner join runs on restarts.run_id = runs.run_id
inner join option_topics on runs.toolkit = option_topics.toolkit and new.key = option_topics.key
where
    values_differ(old.value, new.value)
    -- A trainer's estimate of a batch that is fitted to memory differs a little from start to start.
    and (
        starts_with(new.key, 'reported.') and option_topics.what = 'batch'
        and abs(option_number(new.value) / option_number(old.value) - 1) < getvariable('changes.min_estimate_size')
    ) is not true
    -- A copy of the data in a job's own folder is the same data. Until an epoch has shown its size, only a folder that
    -- is plainly temporary is taken for such a copy.
    and (
        without_job_folders(old.value) = without_job_folders(new.value)
        and coalesce(same_size, in_temporary_folder(new.value))
    ) is not true
