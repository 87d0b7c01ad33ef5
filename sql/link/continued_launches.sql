-- Text logs that begin in mid-process, each with the launch that it continues: rotated, split or cut-off logs.
-- materialized: view
with texts as (
    select * from copies where not tensorboard
),

tails as (
    select * from texts where rows > 0 and not headed and opens_file
),

rotations as (
    select tails.original as launch, heads.original as parent, tails.first_step - heads.last_step as distance
    from tails
    inner join texts as heads
        on tails.folder = heads.folder and tails.family = heads.family and tails.first_step > heads.last_step
    where
        heads.closes_file and heads.ended is null
        and tails.first_step - heads.last_step <= 3 * coalesce(heads.interval, tails.interval, heads.last_step)
        and may_be_same_model(tails.model, heads.model)
        and coalesce(seconds_between(heads.ended_at, tails.first_progress_at) between -3600 and 86400, true)
),

-- A file that ends before the first progress line, and one that begins with it.
late_progress as (
    select tails.original, heads.original, 1 << 40::bigint
    from tails
    inner join texts as heads on tails.folder = heads.folder and tails.family = heads.family
    where
        heads.closes_file and heads.ended is null and heads.rows = 0 and heads.headed
        and seconds_between(heads.ended_at, tails.first_progress_at) between 0 and 3600
        and tails.first_step - coalesce(heads.resume_step, 0)
            between 0 and 1.5 * coalesce(tails.interval, heads.interval)
),

shared_lines as (
    select tails.original, heads.original, 0
    from tails
    inner join texts as heads on tails.closing = heads.closing and tails.first_step > heads.first_step
    union all
    select tails.original, heads.original, 0
    from tails
    inner join probed_lines on tails.opening = probed_lines.line_hash
    inner join texts as heads on probed_lines.launch = heads.launch and tails.first_step > heads.first_step
),

-- A scheduler writes its verdict to job.err while the log is job.out.
verdicts as (
    select launches.launch, texts.original, 0
    from launches
    inner join sources using (source)
    inner join texts
        on regexp_replace(sources.path, '\.(std)?err$', '') = regexp_replace(texts.path, '\.((std)?out|log)$', '')
    where
        launches.toolkit is null and launches.ended is not null and texts.closes_file
        and sources.present = texts.present
        and sources.path != texts.path
),

candidates as (
    from rotations union all from late_progress union all from shared_lines union all from verdicts
)

select candidates.launch, arg_min(parent, (distance, precedence)) as parent
from candidates
inner join texts on candidates.parent = texts.launch
where candidates.launch != parent
group by candidates.launch
