-- One row per attempt that was cut off, with its `cause`: an entry of a catalogue, chosen by the error and by what
-- surrounds it. An error that none knows has no cause. docs/failures.md lists the context that counts.
-- key: run_id, attempt
-- materialized: view
with edits as (
    select
        run_id,
        attempt,
        list(edit order by edit) filter (what is not null) as edits,
        min(edit) filter (
            option_number(after) > option_number(before)
            and (setting in ('workspace', 'max_length')
                or (coalesce(setting, key) in ('batch_size', 'batch_words') and batch_fitted is not true))
        ) as raised
    from (
        select *, format('{} {} -> {}', key, shortened(before, 60), shortened(after, 60)) as edit
        from configured_changes
    )
    inner join (select run_id, attempt, toolkit, batch_fitted from settings) using (run_id, attempt)
    left join option_keys using (toolkit, key)
    group by run_id, attempt
),

broken_rules as (
    select
        run_id,
        attempt,
        list(
            {'rule': rule, 'key': key, 'fatal': fatal, 'summary': summary, 'advice': advice}
            order by fatal desc, line, rule, key
        ) as problems,
        list_filter(problems, lambda problem: problem.fatal)[1] as broken
    from config_problems
    inner join (select run_id, attempt, batch_unit from settings) using (run_id, attempt)
    -- A batch of too few tokens ends no attempt.
    where (rule, batch_unit) is distinct from ('implausible_batch_size', 'tokens')
    group by run_id, attempt
),

-- A validation that was announced or was due, and gave no score.
open_validations as (
    select run_id, attempt, true as validating
    from cut_attempts
    inner join (select run_id, attempt, valid_every from settings) using (run_id, attempt)
    left join (select run_id, attempt, max(step) as scored from validations group by all) using (run_id, attempt)
    left join (
        select run_id, attempt, max(step) as announced from events where kind = 'validation' group by all
    ) using (run_id, attempt)
    where trained and (announced = last_step or last_step % valid_every = 0) and coalesce(scored, -1) < last_step
),

twins as (
    select run_id, attempt, min(twin) as twin
    from (
        select run_id, unnest([later, earlier]) as attempt, unnest([earlier, later]) as twin
        from (select run_id, attempt as later, overlaps_attempt as earlier from attempts where earlier is not null)
    )
    group by run_id, attempt
),

contexts as (
    select
        cut_attempts.*,
        matched_errors.* exclude (run_id, attempt),
        edits,
        raised,
        problems,
        broken,
        on_cpu,
        twin,
        twin is not null or first_score < last_step as has_read_files,
        parameters,
        greatest(src_vocab_size, tgt_vocab_size) as vocabulary,
        -- A traceback's frames are better evidence than the step.
        if(
            regexp_matches(message, '\.py:\w+ '),
            regexp_matches(message, '\.py:_?(\w+_)?(validat|valid_|evaluat)|evaluation\.py:'),
            validating is true
        ) as validating,
        gibibytes(message, '(?:capaci?ty of ([\d.]+ .iB)|([\d.]+ .iB) total capacity)') as capacity,
        gibibytes(message, '(?:of which ([\d.]+ .iB) is free|([\d.]+ .iB) free)') as free,
        gibibytes(message, '([\d.]+ .iB) (?:already allocated|is allocated by)()') as allocated,
        coalesce(
            gibibytes(message, '([\d.]+ .iB) reserved in total()') - allocated,
            gibibytes(message, '([\d.]+ .iB) (?:is reserved by|cached)()'),
            0
        ) as unused
    from cut_attempts
    left join matched_errors using (run_id, attempt)
    left join edits using (run_id, attempt)
    left join broken_rules using (run_id, attempt)
    left join open_validations using (run_id, attempt)
    left join twins using (run_id, attempt)
    left join (select run_id, attempt, min(step) as first_score from validations group by all) using (run_id, attempt)
    left join (select run_id, attempt, parameters, src_vocab_size, tgt_vocab_size, on_cpu from settings)
        using (run_id, attempt)
),

causes as (
    select
        * exclude (cause),
        case
            when cause is null and ending = 'out_of_memory' then 'out_of_memory'
            when cause = 'out_of_memory' then case
                when allocated + unused + free < capacity / 2 then 'memory_taken'
                when validating then 'memory_in_validation'
                when raised is not null then 'memory_after_change'
                when not trained and vocabulary >= getvariable('crash.huge_vocabulary') then 'memory_for_vocabulary'
                -- Weights, gradients and Adam's two moments take 16 bytes a parameter.
                when not trained and 16 * parameters >= capacity * 2 ** 30 and allocated > capacity / 2
                    then 'memory_for_model'
                when unused >= capacity / 4 then 'memory_fragmented'
                else cause
            end
            when cause = 'host_memory' and not trained and vocabulary >= getvariable('crash.huge_vocabulary')
                then 'memory_for_vocabulary'
            when cause = 'missing_file' and trained and has_read_files then 'vanished_file'
            when cause is not null or ending = 'error' then cause
            when stepless and is_last and (ending in ('silence', 'time_limit') or devices > 1 or broken is not null)
                then case when on_cpu then 'slow_on_cpu' when devices > 1 then 'hang_at_start' else 'no_first_step' end
            else ending
        end as cause
    from contexts
),

-- A toolkit may reword one field of an entry and keep the others.
entries as (
    select
        run_id,
        attempt,
        any_value(kind) as kind,
        arg_min(explanation, layer) as explanation,
        arg_min(remedy, layer) as remedy,
        string_split(string_agg(blames, ' '), ' ') as blames
    from (
        select
            run_id, attempt, kind, explanation, remedy, blames,
            list_position([causes.toolkit, family, catalogue, null], known_errors.toolkit) as layer
        from causes
        inner join known_errors using (cause)
    )
    where layer is not null
    group by run_id, attempt
),

-- Where an option that the trainer refused belongs, or what it was meant to be.
right_options as (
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
        from causes
        inner join (select toolkit, unnest(string_split(keys, ' ')) as key from known_options) using (toolkit)
        where cause in ('unknown_option', 'unknown_argument')
    )
    where distance <= least(length(name) // 4, 2)
    group by run_id, attempt
    having bool_and(key != name)
)

select
    causes.* exclude (
        catalogue, message, first_name, second_name, words, free, allocated, unused, validating, problems, broken
    ),
    kind,
    concat_ws(
        ' ',
        case cause
            when 'memory_after_change' then format('The restart raised {}.', raised)
            when 'memory_for_vocabulary' then concat(
                format('The vocabulary has {:,} entries', vocabulary),
                ', which makes a model of ' || format('{:,}', parameters) || ' parameters', '.'
            )
            when 'memory_for_model' then format(
                'Training all {:,} parameters takes about {:.0f} GiB before any batch, and the GPU has {:.0f}.',
                parameters, 16 * parameters / 2 ** 30, capacity
            )
            when 'hang_at_start' then format('{} devices started, and no step was ever logged.', devices)
        end,
        coalesce(replace(replace(explanation, first_name, words[1]), second_name, words[2]), explanation),
        right_option,
        if(kind in ('file', 'disk'), 'Attempt ' || twin || ' was running at the same time.', null)
    ) as explanation,
    remedy,
    -- An error that names its own cause is put down only to a rule that its entry blames.
    if(trained, null, coalesce(
        if(cause is null or kind = 'symptom', broken, null),
        list_filter(problems, lambda problem: list_has_any(blames, [problem.rule, problem.key]))[1]
    )) as broken
from causes
left join entries using (run_id, attempt)
left join right_options using (run_id, attempt)
