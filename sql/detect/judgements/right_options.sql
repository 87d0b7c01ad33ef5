-- One row per attempt whose trainer refused an option, with where that belongs or what it was meant to be.
-- key: run_id, attempt
-- needs: matched_errors where cause in ('unknown_option', 'unknown_argument')
-- columns: run_id run_key, attempt integer, right_option varchar
select
    run_id,
    attempt,
    arg_min(
        if(distance = 0, 'It belongs under ' || regexp_replace(key, '\.\w+$', '.'), 'Did you mean ' || key || '?'),
        (distance, length(key), key)
    ) as right_option
from (
    select
        run_id, attempt, key,
        regexp_extract(words[1], '(\w[\w-]*)(=.*)?$', 1) as name,
        damerau_levenshtein(name, regexp_extract(key, '[^.]*$')) as distance
    from matched_errors
    inner join cut_attempts using (run_id, attempt)
    inner join (select toolkit, unnest(string_split(keys, ' ')) as key from known_options) using (toolkit)
    where cause in ('unknown_option', 'unknown_argument')
)
where distance <= least(length(name) // 4, 2)
group by run_id, attempt
having bool_and(key != name)
