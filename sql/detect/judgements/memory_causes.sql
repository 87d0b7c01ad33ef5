-- One row per attempt that ran out of memory, with the cause that its message and its context point at, and the
-- evidence in words. Sizes are in GiB.
-- key: run_id, attempt
-- needs: matched_errors where cause in ('out_of_memory', 'host_memory')
-- columns: run_id run_key, attempt integer, memory_cause varchar, memory_evidence varchar
with contexts as (
    select
        run_id,
        attempt,
        cause,
        trained,
        raised,
        parameters,
        greatest(src_vocab_size, tgt_vocab_size) as vocabulary,
        -- A traceback's frames are better evidence than a validation that was announced or was due, and gave no score.
        if(
            regexp_matches(message, '\.py:\w+ '),
            regexp_matches(message, '\.py:_?(\w+_)?(validat|valid_|evaluat)|evaluation\.py:'),
            trained and (announced = last_step or last_step % valid_every = 0) and coalesce(scored, -1) < last_step
        ) as validating,
        gibibytes(message, '(?:capaci?ty of ([\d.]+ .iB)|([\d.]+ .iB) total capacity)') as capacity,
        gibibytes(message, '(?:of which ([\d.]+ .iB) is free|([\d.]+ .iB) free)') as free,
        gibibytes(message, '([\d.]+ .iB) (?:already allocated|is allocated by)()') as allocated,
        coalesce(
            gibibytes(message, '([\d.]+ .iB) reserved in total()') - allocated,
            gibibytes(message, '([\d.]+ .iB) (?:is reserved by|cached)()'),
            0
        ) as unused
    from matched_errors
    inner join (select run_id, attempt, trained, last_step from cut_attempts) using (run_id, attempt)
    left join last_edits using (run_id, attempt)
    left join (select run_id, attempt, valid_every, parameters, src_vocab_size, tgt_vocab_size from settings)
        using (run_id, attempt)
    left join (select run_id, attempt, max(step) as scored from validations group by all) using (run_id, attempt)
    left join (
        select run_id, attempt, max(step) as announced from markers where kind = 'validation' group by all
    ) using (run_id, attempt)
    where cause in ('out_of_memory', 'host_memory')
),

causes as (
    select
        * exclude (cause),
        not trained and vocabulary >= getvariable('crash.huge_vocabulary') as huge_vocabulary,
        case
            when cause = 'host_memory' then if(huge_vocabulary, 'memory_for_vocabulary', cause)
            when allocated + unused + free < capacity / 2 then 'memory_taken'
            when validating then 'memory_in_validation'
            when raised is not null then 'memory_after_change'
            when huge_vocabulary then 'memory_for_vocabulary'
            -- Weights, gradients and Adam's two moments take 16 bytes a parameter.
            when not trained and 16 * parameters >= capacity * 2 ** 30 and allocated > capacity / 2
                then 'memory_for_model'
            when unused >= capacity / 4 then 'memory_fragmented'
            else cause
        end as cause
    from contexts
)

select
    run_id,
    attempt,
    cause as memory_cause,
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
    end as memory_evidence
from causes
