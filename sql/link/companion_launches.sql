-- Files that a process writes beside its log, each with that log's launch: TensorBoard events and validation logs.
-- materialized: view
with with_progress as (
    select * from copies where rows > 0
),

-- Event files keep UTC and logs local time, but zones differ by whole quarters of an hour.
anchors as (
    select
        original, tensorboard, family, path, first_step, first_loss, first_progress_at, last_step,
        unnest([
            first_step || ' at ' || epoch(first_progress_at)::bigint % 900,
            if(tensorboard, first_step || ' at ' || (epoch(first_progress_at)::bigint + 1) % 900, null),
            if(tensorboard, first_step || ' at ' || (epoch(first_progress_at)::bigint + 899) % 900, null),
            if(family = 'opennmt-tf', first_step || ' with ' || round(first_loss, 4), null),
            if(family = 'opennmt-tf', if(tensorboard, folder, folder || '/' || parse_filename(model)), null)
        ]) as anchor
    from with_progress
    where family in (select family from copies where tensorboard)
),

same_progress as (
    select
        events.original as launch,
        texts.original as parent,
        if(starts_with(events.path, folder_of(texts.path) || '/'), 0, 1) as distance,
        abs(events.first_loss - texts.first_loss) as difference
    from anchors as events
    inner join anchors as texts on events.anchor = texts.anchor and events.family = texts.family
    where
        events.tensorboard and not texts.tensorboard
        and abs(events.first_step - texts.first_step) <= 1
        and coalesce(abs(seconds_between(events.first_progress_at, texts.first_progress_at)) < 15 * 3600, true)
        and if(
            texts.first_progress_at is null,
            abs(events.first_loss - texts.first_loss) < 1e-5 or starts_with(events.path, folder_of(texts.path) || '/'),
            abs(events.first_loss - texts.first_loss) < 0.06 or events.first_loss is not distinct from texts.first_loss
        )
),

scores_only as (
    select *, if(tensorboard and parse_filename(folder) = 'eval', folder_of(folder), folder) as home
    from copies
    where rows = 0 and scores > 0 and not headed
),

score_anchors as (
    select
        original, family, tensorboard, started_at, ended_at, rows > 0 or headed as is_log,
        unnest([printf('%.5g', first_score), printf('%.5g last', last_score)]) as anchor
    from copies
    where scores > 0 and family in (select family from scores_only)
),

same_scores as (
    select scored.original as launch, logs.original, 0, abs(seconds_between(logs.ended_at, scored.ended_at))
    from score_anchors as scored
    inner join score_anchors as logs on scored.anchor = logs.anchor and scored.family = logs.family
    where not scored.is_log and logs.is_log and coalesce(
        scored.started_at <= logs.ended_at + to_hours(if(scored.tensorboard, 15, 0))
        and scored.ended_at >= logs.started_at - to_hours(if(scored.tensorboard, 15, 0)),
        true
    )
),

-- OpenNMT-tf's eval/ folder, and Marian on Windows, hold scores that the file beside them lacks.
same_time as (
    select scored.original, logs.original, 1, abs(seconds_between(logs.started_at, scored.started_at))
    from scores_only as scored
    inner join with_progress as logs
        on scored.home = logs.folder and scored.family = logs.family and scored.tensorboard = logs.tensorboard
    where
        logs.scores = 0
        and scored.started_at between logs.started_at and logs.ended_at + interval 6 hours
        and scored.first_score_step
            between logs.first_step - coalesce(logs.interval, 0) and logs.last_step + coalesce(logs.interval, 0)
),

-- A validation log that goes back a little, as it does when two jobs write to it, is still about the same run.
rewound as (
    select original, lag(original) over in_file, 2, 0
    from scores_only
    where source in (select source from scores_only where original in (select launch from same_scores))
    window in_file as (partition by source order by line)
    qualify first_score_step > min(first_score_step) over in_file
)

select candidates.launch, arg_min(parent, (distance, difference, precedence)) as parent
from (from same_progress union all from same_scores union all from same_time union all from rewound) as candidates
inner join copies on candidates.parent = copies.launch
group by candidates.launch
