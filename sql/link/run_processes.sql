-- One row per attempt: each process with its run, its place in it, and the offset of its steps.
with forest as (
    select process as node, parent from resumes
),

members as (
    select
        processes.*,
        overwrites_step,
        root,
        -- Within a file lines give the order. Files go by the clock, or by steps where there is none.
        min(started_at) over in_file as file_started_at,
        min(base_step) over in_file as file_base_step,
        count(started_at) over own = count(*) over own and count(distinct source) over own > 1 as by_clock
    from processes
    inner join resumes using (process)
    inner join roots(forest) on process = node
    window own as (partition by root), in_file as (partition by root, source)
),

ordered as (
    select
        * replace (min(toolkit) over (partition by root) as toolkit),
        row_number() over (
            partition by root
            order by if(by_clock, started_at, null), file_started_at, file_base_step, path, digest, line
        )::integer as attempt
    from members
),

-- An id is made of what a log says first, so that it survives growth. Runs that open alike get more of their content.
openings as (
    select
        root,
        concat_ws(
            ' ', family, started_at, process_name,
            if(started_at is null, concat_ws(' ', first_step, first_loss, model), null)
        ) as opening_text,
        concat_ws(' ', first_step, first_loss, first_progress_at, model) as more_text,
        concat_ws(' ', path, line) as place_text,
        digest
    from ordered
    where attempt = 1
),

ids as (
    select
        root,
        left(md5(case
            when count(*) over (partition by opening_text) = 1 then opening_text
            when count(*) over (partition by opening_text, more_text) = 1 then opening_text || more_text
            when count(*) over (partition by opening_text, more_text, place_text) = 1 then opening_text || place_text
            else opening_text || place_text || digest
        end), 16) as run_id
    from openings
)

select
    run_id,
    ordered.* exclude (root, file_started_at, file_base_step, by_clock),
    coalesce(sum(resume_step) filter (resets_counter) over (partition by root order by attempt), 0)::bigint
        as step_offset
from ordered
inner join ids using (root)
