-- Each launch with `twin`, the best of the launches that tell exactly the same: copies, or stderr beside a log file.
with keyed as (
    select
        *,
        if(headed and started_at is not null, hash(family, started_at, process_name), null) as start_key,
        case
            when rows > 0 then checksum
            when reached is null and scores = 0 and start_key is not null then start_key
            when scores > 0 and started_at is not null then hash(family, started_at, scores, last_score)
            else hash(digest, line)
        end as content_key
    from located_launches
),

told as (
    select *, arg_max(hash(content_key, dump, model, ended, ending), launch) over (partition by latest_reading) as story
    from keyed
)

select * exclude (latest_reading, story), arg_min(launch, precedence) over (partition by story) as twin from told
