-- One row per run whose log tells how long an epoch is, by a count of the corpus or by the steps between passes over
-- it.
with windows as (
    select
        run_id,
        attempt,
        sum(updates) as updates,
        sum(sentences_per_update * updates) / sum(updates) filter (sentences_per_update is not null) as sentences
    from steps
    where not superseded
    group by run_id, attempt
),

-- Marian counts each epoch that ends. The first count after a resume can be of a part of one.
counts as (
    select run_id, attempt, mode(number order by number desc) as sentences
    from events
    where kind = 'epoch' and number > 0
    group by run_id, attempt
),

corpora as (
    select
        run_id,
        attempt,
        if(batch_unit = 'sentences', nominal_batch, null) as nominal_sentences,
        last_value(coalesce(sentences, train_examples) ignore nulls)
            over (partition by run_id, train_data order by attempt) as corpus
    from settings
    left join counts using (run_id, attempt)
),

sized_windows as (
    select *, coalesce(sentences, nominal_sentences) as batch from windows inner join corpora using (run_id, attempt)
),

by_count as (
    select
        run_id,
        arg_max(corpus / batch, attempt) as steps_per_epoch,
        sum(updates * batch / corpus) / sum(updates) as epochs_per_step,
        format('the log''s count of {:,} sentences', arg_max(corpus, attempt)) as basis
    from sized_windows
    where corpus > 0 and batch > 0
    group by run_id
),

-- A trainer that prints the epochs done, as a fraction, tells their length at every line.
by_fraction as (
    select
        run_id,
        arg_max(length, attempt) as steps_per_epoch,
        coalesce(sum(updates / length) / sum(updates), 1 / arg_max(length, attempt)) as epochs_per_step,
        'the epochs that the trainer logs' as basis
    from (
        select run_id, attempt, try_cast(value as double) as length from config where key = 'reported.steps_per_epoch'
    )
    left join windows using (run_id, attempt)
    group by run_id
),

epoch_starts as (
    select
        run_id,
        epoch,
        min(step - coalesce(updates, 0) / 2) as began_at,
        min(attempt) as attempt,
        max(updates) as updates
    from steps
    where not superseded and epoch >= 1 and epoch = floor(epoch)
    group by run_id, epoch
),

-- The most exact route, once the boundaries in the latest attempt that has any lie many progress lines apart.
by_number as (
    select
        run_id,
        max(epoch) as last_epoch,
        arg_max(began_at, epoch) as last_began_at,
        max(began_at) filter (boundary) - min(began_at) filter (boundary) as span,
        coalesce(span >= 50 * max(updates) filter (boundary), false) as exact,
        case
            when exact then span / (max(epoch) filter (boundary) - min(epoch) filter (boundary))
            when last_epoch > min(epoch) then last_began_at / (last_epoch - 1)
        end as steps_per_epoch,
        'the epoch numbers in the log' as basis
    from (
        select
            *,
            epoch > min(epoch) over (partition by run_id, attempt)
            and attempt = max(attempt) over (partition by run_id) as boundary
        from epoch_starts
        -- Under logical-epoch, Marian's Ep. counts something else than passes over the data.
        anti join (
            from config
            where (key = 'logical-epoch' and not regexp_matches(value, '^\W*1e\b')) or key = 'reported.epoch_counts'
        ) using (run_id)
    )
    group by run_id
),

passes as (
    select
        run_id,
        attempt,
        detail,
        step,
        kind = 'corpus_pass' and number is not null as numbered,
        if(numbered, number, row_number() over (partition by run_id, attempt, detail order by step, line)) as pass,
        first_value(detail) over (partition by run_id, attempt order by step, line) as first_detail,
        min(step) over (partition by run_id, attempt) as first_step
    from events
    -- The first condition is tested while the table is read, and spares reading the rest of most rows.
    where kind != 'save' and kind in ('corpus_pass', 'shard')
),

-- Loaders read ahead, so the passes that an attempt begins with say nothing of its pace. Without numbers, only the
-- file that is loaded first is known to be training data. Of weighted corpora, the slowest makes the epoch.
by_passes as (
    select
        run_id,
        (max(step) - min(step)) / (arg_max(pass, step) - arg_min(pass, step)) as steps_per_epoch,
        concat('the steps between passes over ', coalesce(detail, 'the data')) as basis
    from (
        select run_id, attempt, detail, step, max(pass) as pass
        from passes
        where step > first_step and (numbered or detail is not distinct from first_detail)
        group by all
    )
    group by run_id, attempt, detail
    having arg_max(pass, step) > arg_min(pass, step)
    qualify row_number() over (partition by run_id order by attempt desc, steps_per_epoch desc) = 1
),

-- OpenNMT-tf's single_pass ends a launch at the end of its data.
by_launch as (
    select
        run_id,
        arg_max(last_step - coalesce(resumed_from, 0), attempt)::double as steps_per_epoch,
        'the length of the last single_pass launch' as basis,
        count(*) as launches
    from attempts
    semi join (from config where key = 'train.single_pass' and value = 'true') using (run_id, attempt)
    where ended_by = 'finished' and last_step > coalesce(resumed_from, 0) and (last_step < planned_steps) is not false
    group by run_id
),

-- Each route reads its tables once and on the left of its joins, so a join to some runs skips the others' rows.
routes as (
    select *, if(exact, 0, 2) as preference from by_number
    union all by name
    select *, 0 as preference from by_fraction
    union all by name
    select *, 1 as preference from by_count
    union all by name
    select *, 2 as preference from by_launch
    union all by name
    select *, 3 as preference from by_passes
),

best_routes as (
    select
        run_id,
        arg_min(routes, preference) filter (steps_per_epoch is not null) as route,
        max(last_epoch) as epoch,
        max(last_began_at) as began_at
    from routes
    group by run_id
    having count(steps_per_epoch) > 0
)

select
    run_id,  -- The run.
    route.steps_per_epoch,  -- Updates in one pass over the training data, at the latest batch size where that is known.
    case
        when route.launches is not null then route.launches
        when epoch > 1 then epoch - 1 + least((last_step - began_at) / route.steps_per_epoch, 1)
        else last_step * coalesce(route.epochs_per_step, 1 / route.steps_per_epoch)
    end as epochs_done,  -- Passes up to the run's last step.
    route.basis  -- What the figures rest on.
from best_routes
inner join runs using (run_id)
