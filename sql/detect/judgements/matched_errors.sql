-- One row per attempt whose last words a catalogue knows, with the first entry that matches. A toolkit's own entries
-- come before its family's and the shared ones, and those that know only the place (in_...) come last.
-- `words` are what the phrase's {names} stood for.
-- key: run_id, attempt
-- needs: cut_attempts where ending in ('error', 'out_of_memory', 'signal')
-- columns: run_id run_key, attempt integer, cause varchar, catalogue varchar, message varchar, first_name varchar,
-- columns: second_name varchar, words varchar[]
with messages as (
    select
        cut_attempts.run_id,
        cut_attempts.attempt,
        toolkit,
        family,
        -- A shell's report of a killed job ends in the whole command line, which says nothing of the cause.
        concat_ws(
            chr(10), regexp_replace(end_text, '^(\S+: \S+ \d+: +\d+ \w+(?: \w+)?)\s.*', '\1'), max(detail) || ' '
        ) as message
    from cut_attempts
    left join (from markers where kind in ('error', 'out_of_memory')) as events
        on (cut_attempts.run_id, cut_attempts.attempt, end_path, end_line)
            = (events.run_id, events.attempt, events.path, events.line)
    where ending in ('error', 'out_of_memory', 'signal')
    group by cut_attempts.run_id, cut_attempts.attempt, toolkit, family, end_text
),

-- DuckDB compiles a pattern for each row, so a plain search comes first.
candidates as (
    select
        messages.toolkit, message, cause, pattern, first_name, second_name, position,
        phrases.toolkit as catalogue,
        case phrases.toolkit when messages.toolkit then 1 when family then 2 else 3 end as layer
    from (select distinct toolkit, family, message, lower(message) as lowered from messages) as messages
    inner join error_phrases as phrases on contains(lowered, literal)
    -- Of an unknown toolkit's error, only a long phrase is proof.
    where phrases.toolkit is null or phrases.toolkit in (messages.toolkit, family)
        or (messages.toolkit is null and length(literal) >= 24)
),

-- The match is part of the order and no filter, which DuckDB would apply before the plain search.
first_matches as (
    select
        *,
        if(first_name = '', ['', ''], [regexp_extract(message, pattern, 1), regexp_extract(message, pattern, 2)])
            as words
    from (select *, regexp_matches(message, pattern) as matches from candidates)
    qualify row_number() over (
        partition by toolkit, message
        order by matches desc, starts_with(cause, 'in_'), layer, catalogue nulls last, position
    ) = 1 and matches
)

select run_id, attempt, cause, catalogue, messages.message, first_name, second_name, words
from messages
inner join first_matches
    on messages.message = first_matches.message and messages.toolkit is not distinct from first_matches.toolkit
