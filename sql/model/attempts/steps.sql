-- One row per progress line. docs/formats.md gives the route to each number.
with attempts as (
    select
        process,
        run_id,
        attempt,
        family,
        rates_count_source,
        kept_through,
        cost_type,
        loss_unit,
        -- Marian restores its window's counters with a checkpoint, so its first line after one covers unknown updates.
        case when not continues then 0 when family != 'marian' then resumed_from end as counted_from,
        -- Asynchronous Marian with a delay counts a stand-in batch.
        coalesce(sync_mode = 'asynchronous' and accumulation > 1, false) as miscounts
    from batch_attempts
    inner join rollbacks using (process)
    left join settings using (run_id, attempt)
),

timed as (
    select
        windows.*,
        attempts.* exclude (process),
        path,
        tensorboard,
        if(previous_step is null, 'start', pause) as pause,
        nullif(step - coalesce(previous_step, counted_from), 0) as updates,
        if(previous_step is null, if(counted_from = 0, epoch_sentences, null), counted_sentences)
        + if(previous_step is null, 0, coalesce(ended_epoch_sentences, 0)) as marian_sentences,
        -- The elapsed time has whole seconds and restarts with each epoch.
        -- Stamps are finer, but follow daylight saving.
        if(elapsed_seconds >= previous_elapsed, elapsed_seconds - previous_elapsed, elapsed_seconds) as elapsed_window,
        elapsed_seconds < previous_elapsed as new_epoch,
        -- A log that was pasted or filtered lacks lines, so the window is less than the updates since the line before.
        clock_seconds > 1.5 * window_seconds + 5 and abs(clock_seconds - window_seconds - 3600) > 5 as skips_lines,
        case
            when skips_lines then clock_seconds
            when window_seconds is not null then window_seconds
            when abs(clock_seconds - elapsed_window) > 2 and not new_epoch then elapsed_window
            else coalesce(
                if(clock_seconds >= 0, clock_seconds, null), elapsed_window, updates / positive(updates_per_second)
            )
        end as seconds,
        -- Micro-batches per update.
        -- The printed mean of sentences is rounded, which is harmless while it exceeds their number.
        window_sentences / nullif(micro_sentences * updates, 0) as micro_batches
    from windows
    inner join attempts using (process)
    inner join (select distinct launch, path, tensorboard from batch_sections) using (launch)
    left join pauses on windows.process = pauses.process and windows.previous_step = pauses.after_step
),

rated as (
    select
        *,
        if(rates_count_source, null, tgt_tok_s) as target_rate,
        case
            -- From 2.13 the rates leave pauses out, so the clock serves only where it agrees with the rounded steps/s.
            when updates_per_second is not null then case
                when updates_per_second < 2 and abs(updates / seconds - updates_per_second) < 0.0051
                    and clock_seconds is not null
                    then target_rate * seconds / updates
                when updates_per_second >= 0.05 or tensorboard then target_rate / positive(updates_per_second)
            end
            when new_epoch or skips_lines then null
            when seconds >= case
                when window_seconds is not null or seconds = clock_seconds or elapsed_window is null then 0.05
                -- Whole seconds are coarse, above all beside later lines that the stamps time.
                when logged_at is not null and clock_seconds is null then 30
                else 10
            end then target_rate * seconds / updates
        end as tokens_by_rate,
        coalesce(counted_tokens, if(skips_lines, null, window_tokens)) / updates as tokens_by_count,
        tokens_by_rate > 1.6 * micro_tgt_tokens * micro_batches and seconds >= 5 as skips_sentences
    from timed
)

select
    run_id,
    attempt,
    step,
    path,
    line,
    logged_at,
    if(cost_type = 'perplexity' and window_tokens is null and loss > 0, ln(greatest(loss, 1e-300)), loss) as loss,
    case
        when window_tokens is not null or family in ('opennmt-py', 'opennmt-lua') then 'token'
        else loss_unit
    end as loss_unit,
    nullif(lr, 0) as lr,
    if(rates_count_source, tgt_tok_s, src_tok_s) as src_tok_s,
    target_rate as tgt_tok_s,
    positive(case
        when miscounts then null
        -- Guided alignment adds its cells to the counts of some versions.
        when tokens_by_count > 1.2 * tokens_by_rate and seconds >= 5 then tokens_by_rate
        when skips_sentences then tokens_by_rate
        when round(micro_batches) < micro_sentences
            and abs(micro_batches / round(micro_batches) - 1) * micro_sentences < 0.51
            then micro_tgt_tokens * round(micro_batches)
        else coalesce(tokens_by_count, tokens_by_rate, micro_tgt_tokens * micro_batches)
    end) as tokens_per_update,
    positive(if(skips_sentences or skips_lines, null, coalesce(window_sentences, marian_sentences)) / updates)
        as sentences_per_update,
    micro_tgt_tokens as micro_batch_tokens,
    accuracy,
    nullif(grad_norm, 0) as grad_norm,
    epoch,
    updates,
    seconds,
    pause,
    coalesce(step > kept_through, false) as superseded
from rated
