-- The pairs of launches that may be parts of one process: the `seeker` is a tail, a file of scores or an event file.
-- `nearness` is 1 in one folder, 2 if the files' names also agree, and 3 if the user joined them.
-- key: seeker, candidate
-- needs: located_launches where part is not null
-- columns: seeker bigint, candidate bigint, nearness integer
with places as (
    select
        launch, source, family, part, folder, stem, joined_group, tensorboard, rows, scores, headed, opening, closing,
        first_step, last_step, resume_step, interval, first_loss, first_score, last_score, model,
        epoch(first_progress_at)::bigint as first_second,
        started_at as busy_from,
        ended_at as busy_to,
        -- Event files keep UTC, and logs any zone.
        row_number() over (
            order by
                if(part = 'scores', ended_at, started_at) + to_hours(if(tensorboard, 15, 0)) nulls first,
                tensorboard, coalesce(first_step, last_score_step, 0), line, content_key, precedence
        ) as position
    from located_launches
    where family in (select family from located_launches where part is not null) and not is_history
),

of_tails as (
    select
        *,
        part is not distinct from 'tail' as seeks,
        true as offers,
        [
            hash(folder), hash(folder, stem), joined_group::ubigint, hash(stem),
            if(rows > 0, closing, null),
            -- logrotate's olddir is often a folder inside the logs'.
            hash(folder, stem, 'olddir'), hash(folder_of(folder), stem, 'olddir')
        ] as keys,
        [1, 2, 3, 0, 0] as levels
    from places
    where not tensorboard and (rows > 0 or headed) and family in (select family from places where part = 'tail')
),

of_scores as (
    select
        *,
        part is not distinct from 'scores' as seeks,
        not seeks as offers,
        [
            hash(if(seeks and tensorboard, regexp_replace(folder, '/eval$', ''), folder)),
            hash(folder, replace(stem, 'valid', 'train')),
            joined_group::ubigint,
            -- Text and TensorBoard agree on a score to a few digits.
            if(scores > 0, hash(printf('%.5g', first_score)), null),
            if(scores > 0, hash(printf('%.5g', last_score), 'last'), null)
        ] as keys,
        [1, 2, 3, 0, 0] as levels
    from places
    where (rows > 0 or scores > 0 or headed) and family in (select family from places where part = 'scores')
),

-- Zones differ by whole quarters of an hour. An event file lies under the log's folder, or under one named as the log.
of_events as (
    select
        *,
        tensorboard as seeks,
        not seeks as offers,
        list_transform(
            if(
                seeks,
                [
                    (first_second % 900)::varchar, ((first_second + 1) % 900)::varchar,
                    ((first_second + 899) % 900)::varchar, round(first_loss, 4)::varchar
                ] || string_split(folder, '/')[-4:],
                [(first_second % 900)::varchar, round(first_loss, 4)::varchar, parse_filename(folder), stem]
            ),
            lambda clue: if(clue is null, null, hash(clue, first_step))
        ) as keys,
        [0] as levels
    from places
    where rows > 0 and family in (select family from places where part = 'events')
),

keyed_launches as materialized (
    select
        launch as node, seeks, offers, position, busy_from, busy_to, coalesce(level, 0) as nearness,
        hash(family, link, key) as key
    from (
        select * exclude (keys, levels), unnest(keys) as key, unnest(levels) as level
        from (
            select *, 1 as link from of_tails
            union all select *, 2 from of_scores
            union all select *, 3 from of_events
        )
    )
    where key is not null
)

from candidate_pairs(keyed_launches)
