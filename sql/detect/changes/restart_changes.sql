-- One row per restart, and one more where it reset the optimizer or read other corpora.
-- key: run_id, attempt, key
-- needs: restarts
-- columns: run_id run_key, attempt integer, step bigint, path varchar, line bigint, what varchar, key varchar,
-- columns: before varchar, after varchar
with corpora as (
    select run_id, attempt, string_agg(detail, ', ' order by detail) as names
    from (select distinct run_id, attempt, detail from markers where kind = 'corpus_pass')
    group by run_id, attempt
),

sides as (
    select
        restarts.run_id,
        restarts.attempt,
        step,
        path,
        line,
        unnest(['restart', 'optimizer', 'data']) as what,
        unnest(['attempt', 'optimizer_state', 'corpora']) as key,
        unnest([parent::varchar, 'kept', old.names]) as before,
        unnest([restarts.attempt::varchar, if(optimizer_reset, 'reset', null), new.names]) as after
    from restarts
    left join corpora as old on restarts.run_id = old.run_id and restarts.parent = old.attempt
    left join corpora as new on restarts.run_id = new.run_id and restarts.attempt = new.attempt
)

select * from sides where before != after
