-- Each tail, file of scores or event file with the launch whose process wrote it, if the evidence shows one.
-- key: launch
-- needs: part_pairs
-- columns: launch bigint, parent bigint
with pairs as (
    select seekers.original as seeker, candidates.original as candidate, max(nearness) as nearness
    from part_pairs
    inner join copies as seekers on part_pairs.seeker = seekers.launch
    inner join copies as candidates on part_pairs.candidate = candidates.launch
    where seekers.original != candidates.original
    group by all
),

evidence as materialized (
    select
        seeker,
        candidate,
        own.part,
        own.tensorboard,
        other.source as file,
        nearness = 3 as by_user,
        nearness > 0 or own.folder = other.folder or (own.tensorboard and starts_with(own.path, other.folder || '/'))
            as same_folder,
        nearness = 2 or replace(own.stem, 'valid', 'train') = other.stem as same_name,
        own.tensorboard and list_has_any(string_split(own.folder, '/')[-4:], [other.stem, parse_filename(other.folder)])
            as under_its_name,
        folder_of(own.folder) = other.folder or folder_of(other.folder) = own.folder as next_folder,
        own.model = other.model as same_model,
        other.started_at as other_started_at,
        other.ended_at as other_ended_at,
        other.precedence,
        coalesce(seconds_between(other.started_at, own.started_at), own.first_step - other.first_step, 0) as since,

        -- A tail goes on where its head stops, or repeats the head's last lines.
        own.first_step > other.first_step and (own.closing = other.closing or probed_lines.launch is not null)
            as shares_lines,
        (own.first_step - coalesce(other.last_step, other.resume_step, 0))
            / coalesce(other.interval, own.interval, other.last_step) as reports_between,
        seconds_between(other.ended_at, own.first_progress_at) as pause,
        coalesce(
            seconds_between(other.first_progress_at, other.last_progress_at) / nullif(other.rows - 1, 0),
            seconds_between(own.first_progress_at, own.last_progress_at) / nullif(own.rows - 1, 0)
        ) as pace,
        other.closes_file and other.ended is null and reports_between > 0
            and if(other.rows > 0, reports_between <= 3, reports_between <= 1.5 and pause <= 3600)
            and coalesce(pause between -3600 and 86400, true) as is_cut_off,
        pause between 0 and 2 * pace + 60 as on_time,
        -- The elapsed time starts again with each epoch in some formats, and ignores daylight saving.
        if(own.first_elapsed >= other.last_elapsed, abs((
            seconds_between(other.last_progress_at, own.first_progress_at) - own.first_elapsed + other.last_elapsed
            + 5400
        ) % 3600 - 1800) < 3, null) as counter_carries_on,
        loss_carries_on(other.last_loss, own.first_loss) as loss_carries_on,

        -- A validation log repeats the log's lines to the second.
        to_hours(if(own.tensorboard and not other.tensorboard, 15, 0)) as zone_margin,
        coalesce(
            own.started_at <= other.ended_at + zone_margin + to_hours(if(other.scores = 0, 6, 0))
            and own.ended_at >= other.started_at - zone_margin,
            other.scores > 0
        ) as at_same_time,
        printf('%.5g', own.first_score) = printf('%.5g', other.first_score)
            and (own.tensorboard or abs(seconds_between(own.first_score_at, other.first_score_at)) <= 2) is not false
            as same_first_score,
        printf('%.5g', own.last_score) = printf('%.5g', other.last_score)
            and (own.tensorboard or abs(seconds_between(own.last_score_at, other.last_score_at)) <= 2) is not false
            as same_last_score,
        own.first_score = 0 as scores_zero,
        own.last_score_step = other.last_score_step and not same_last_score and not other.interleaved as scores_differ,
        -- An eval/ folder, and a validation log on Windows, hold scores that the file beside them lacks.
        other.scores = 0 and own.tensorboard = other.tensorboard
            and own.first_score_step <= other.last_step + coalesce(other.interval, 0)
            and own.last_score_step >= other.first_step - coalesce(other.interval, 0) as fills_in_scores,
        -- A sync can copy a validation log before it gets to the log's own last lines.
        same_name and same_folder and other.closes_file and other.ended is null and own.started_at >= other.started_at
            and own.first_score_step > coalesce(other.last_score_step, 0)
            and own.last_score_step >= coalesce(other.last_step, 0) as runs_ahead,

        -- An event file has the log's first line: at the same time in some zone, or with the very same loss.
        if(own.first_loss is not distinct from other.first_loss, 0, abs(own.first_loss - other.first_loss))
            as first_loss_gap,
        seconds_between(other.first_progress_at, own.first_progress_at) as clock_gap,
        if(
            other.first_progress_at is null,
            first_loss_gap < 1e-5 or own.folder = other.folder || '/' || parse_filename(other.model),
            first_loss_gap < 0.06 and abs(clock_gap) < 15 * 3600
                and (abs(clock_gap - 900 * round(clock_gap / 900)) < 2 or first_loss_gap < 1e-5)
        ) as same_first_line,
        own.last_step = other.last_step and abs(own.last_loss - other.last_loss) < 0.006 as same_last_line
    from pairs
    inner join located_launches as own on seeker = own.launch
    inner join located_launches as other on candidate = other.launch
    left join probed_lines on candidate = probed_lines.launch and own.opening = probed_lines.line_hash
    where may_be_same_model(own.model, other.model) and not own.separate
),

-- `best_candidates` says how `rank`, `points`, `hints` and `distance` decide, and how many points a pair needs.
weighed_pairs as materialized (
    select
        seeker,
        candidate,
        part,
        shares_lines is true as shares_lines,
        file,
        -- Another folder counts only where the launch's own has no candidate.
        same_folder::integer + 2 * by_user::integer as rank,
        case part
            when 'tail' then case
                when shares_lines then 20
                when is_cut_off and (same_folder or next_folder or on_time) then
                    if(reports_between <= 1.5, 6, 4) + case when same_folder then 4 when next_folder then 1 else -2 end
                    + if(same_name, 2, points_for(on_time, 0, -3)) + points_for(on_time, 1, 0)
                    + points_for(counter_carries_on, 3, -6) + points_for(same_model, 2, 0)
            end
            when 'scores' then if(
                (at_same_time or runs_ahead) and scores_differ is not true,
                points_for(same_last_score, 9, 0) + points_for(same_first_score, 8, 0)
                + case when fills_in_scores and same_folder then 8 when runs_ahead then 6 else 0 end
                + points_for(same_name and same_folder, 2, 0)
                - points_for(scores_zero and not same_folder, 4, 0),
                null
            )
            when 'events' then if(same_first_line, 8 + 2 * under_its_name::integer, null)
        end + if(by_user and part != 'events', 8, 0) as points,
        case part
            when 'tail' then loss_carries_on::integer
            when 'events' then points_for(same_last_line, 2, 0) + points_for(first_loss_gap < 0.006, 1, 0)
            else 0
        end as hints,
        (since, precedence) as distance,
        -- Which of two logs repeats a validation log in full makes no difference.
        if(part = 'scores' and same_last_score, null, if(part = 'scores', other_started_at, '-infinity')) as busy_from,
        if(part = 'scores', other_ended_at, 'infinity') as busy_to
    from evidence
),

-- A head has one tail, so of several that claim it only the best stays, and none if they tie.
claims as (
    from best_candidates(weighed_pairs)
    qualify part != 'tail' or shares_lines
        or count(*) over (partition by candidate, part, shares_lines order by rank desc, points + hints desc) = 1
),

-- A validation log that goes back a little, as it does when two jobs write to it, is still about the same run.
rewound_scores as (
    select launch, lag(launch) over in_file as parent
    from located_launches
    left join claims on launch = seeker
    where located_launches.part = 'scores' and launch = twin
    window in_file as (partition by source order by line)
    qualify
        seeker is null and count(seeker) over (partition by source) > 0
        and first_score_step > min(first_score_step) over in_file
)

select seeker as launch, candidate as parent from claims
union all from rewound_scores
