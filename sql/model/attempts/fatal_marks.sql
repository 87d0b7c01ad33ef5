-- The lines that say how an attempt ended: those that no sign of life follows.
-- key: process, piece, line, kind
with closing_marks as (
    select
        marks.*,
        validates_by_script,
        last_value(if(kind = 'traceback', true, null) ignore nulls) over above is not null as after_traceback,
        max(marks.line) filter (kind in ('save', 'skipped_batch', 'validation')) over (partition by process, piece)
        > marks.line as survived,
        -- A job or a notebook often goes on to translate, and what fails then is not the training.
        not validates_by_script and not last_value(if(kind in ('save', 'validation'), true, training) ignore nulls)
            over above as moved_on,
        max(marks.line) over (partition by process, piece) - marks.line as from_last,
        -- What a launcher, a shell or another process says of an error that stands elsewhere.
        regexp_matches(
            text,
            'ChildFailedError|ProcessExitedException|CalledProcessError|exited unexpectedly|Tracebacks above this line'
            || '|ProcessRaisedException|Caught \w+ in (DataLoader|replica)'
            || '|^(EOF|ConnectionReset|BrokenPipe)Error(: \[|$)'
            || '|noticed that process rank|Fatal Python error|Aborted( |$)|\(core dumped\)|^(\S+: \S+ \d+: +\d+ )?Segm'
        ) as is_aftermath
    from marks
    inner join attempt_progress using (process)
    left join toolkits on attempt_progress.family = toolkits.toolkit
    where marks.after_step is not distinct from last_step
        and process in (select process from marks where is_ending(kind))
    window above as (partition by process, piece order by marks.line)
),

endings as (
    select
        * exclude (validates_by_script, after_traceback, survived, moved_on, from_last, is_aftermath) replace (
            case
                when kind not in ('exception', 'error') then kind
                when regexp_matches(
                    text,
                    '(?i)out.of.memory|OutOfMemory|ResourceExhausted|\bOOM\b|MemoryError|ALLOC_FAILED'
                    || '|allocate memory|bad_alloc'
                ) then 'out_of_memory'
                when kind = 'exception' and regexp_matches(text, '(?i)diverged|NanLoss') then 'divergence'
                else 'error'
            end as kind
        ),
        -- Of chained exceptions, the last is the one that ended the process.
        if(kind = 'exception', from_last, 0) + if(is_aftermath, 1 << 30, 0) as distance
    from closing_marks
    -- Where the trainer runs scripts, a traceback in its own log is a validation script's.
    where
        is_ending(kind) and moved_on is not true
        and (kind != 'exception' or (
            after_traceback and survived is not true and (not validates_by_script or piece > 1) is not false
        ))
)

select *
from endings
-- A job that hangs on after an error is ended by hand or by the scheduler, and the error is still the cause.
qualify kind not in ('interrupt', 'time_limit') or count(*) filter (kind = 'error' and distance < 1 << 30)
    over (partition by process, piece order by line) = 0
