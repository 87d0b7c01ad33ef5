-- One row per progress line. docs/formats.md gives the route to each number.
-- key: run_id, attempt, path, line
with limits as (
    select
        -- A window lacks lines if the clock shows this many times its printed time, and this many seconds more.
        1.5 as gap_ratio,
        5 as gap_seconds,
        -- The seconds that a clock gains in spring.
        3600 as daylight_saving,
        -- Whole elapsed seconds and the stamps may differ by this much and still agree.
        2 as clock_tolerance,
        -- The shortest window that gives the size of an update: by a fine clock, by whole seconds, by whole seconds
        -- beside stamps, and for a check of one route against another.
        0.05 as min_fine_seconds,
        10 as min_whole_seconds,
        30 as min_mixed_seconds,
        5 as min_check_seconds,
        -- steps/s has two decimals: the error of that, the pace below which the clock is finer, and the least usable.
        0.0051 as pace_rounding,
        2 as coarse_pace,
        0.05 as min_pace,
        -- How far the tokens by rate may exceed those of the printed sentences, and a count may exceed those by rate.
        1.6 as max_rate_excess,
        1.2 as max_count_excess
),

attempt_traits as (
    select
        process,
        last_number,
        drops_to_zero,
        loss_per_token,
        hides_nan_loss,
        rates_count_source,
        kept_through,
        cost_type,
        loss_unit,
        -- A config beside the log may have been edited since, so the log must bear it out.
        if(linked_attempts.interval < 2 * report_every, report_every, null) as window_updates,
        case when not continues then 0 when not restores_window then resumed_from end as counted_from,
        -- Asynchronous training with accumulation counts a stand-in batch.
        coalesce(sync_mode = 'asynchronous' and accumulation > 1, false) as miscounts
    from linked_attempts
    left join nan_tails using (process)
    inner join rollbacks using (process)
    left join settings using (run_id, attempt)
    left join toolkits on linked_attempts.toolkit = toolkits.toolkit
),

timed_windows as (
    select
        windows.*,
        attempt_traits.* exclude (process),
        limits.*,
        loss = 0 and if(
            grad_norm is null or grad_norm = 0,
            drops_to_zero and step > last_number,
            hides_nan_loss and not isfinite(grad_norm)
        ) as is_nan,
        nullif(step - coalesce(previous_step, counted_from), 0) as updates,
        if(previous_step is null, if(counted_from = 0, epoch_sentences, null), counted_sentences)
            as sentences_by_count,
        -- The elapsed time has whole seconds and restarts with each epoch.
        -- Stamps are finer, but follow daylight saving.
        if(elapsed_seconds >= previous_elapsed, elapsed_seconds - previous_elapsed, elapsed_seconds) as elapsed_window,
        elapsed_seconds < previous_elapsed as new_epoch,
        -- A log that was pasted, filtered or shared with a second job lacks lines, so the window is less than the
        -- updates since the line before.
        (
            clock_seconds > gap_ratio * window_seconds + gap_seconds
            and abs(clock_seconds - window_seconds - daylight_saving) > gap_seconds
        ) or (window_seconds is not null and updates >= 2 * window_updates) as skips_lines,
        case
            when skips_lines then if(clock_seconds >= 0, clock_seconds, null)
            when window_seconds is not null then window_seconds
            when abs(clock_seconds - elapsed_window) > clock_tolerance and not new_epoch then elapsed_window
            else coalesce(
                if(clock_seconds >= 0, clock_seconds, null), elapsed_window, updates / positive(updates_per_second)
            )
        end as seconds,
        -- Micro-batches per update.
        -- The printed mean of sentences is rounded, which is harmless while it exceeds their number.
        window_sentences / nullif(micro_sentences * updates, 0) as micro_batches
    from windows
    inner join attempt_traits using (process)
    cross join limits
),

sized_windows as (
    select
        *,
        if(rates_count_source, null, tgt_tok_s) as target_rate,
        case
            -- Rates may leave pauses out, so the clock serves only where it agrees with the rounded steps/s.
            when updates_per_second is not null then case
                when updates_per_second < coarse_pace and abs(updates / seconds - updates_per_second) < pace_rounding
                    and clock_seconds is not null
                    then target_rate * seconds / updates
                when updates_per_second >= min_pace or tensorboard then target_rate / positive(updates_per_second)
            end
            when new_epoch or skips_lines then null
            when seconds >= case
                when window_seconds is not null or seconds = clock_seconds or elapsed_window is null
                    then min_fine_seconds
                -- Whole seconds are coarse, above all beside later lines that the stamps time.
                when logged_at is not null and clock_seconds is null then min_mixed_seconds
                else min_whole_seconds
            end then target_rate * seconds / updates
        end as tokens_by_rate,
        coalesce(counted_tokens, if(skips_lines, null, window_tokens)) / updates as tokens_by_count,
        tokens_by_rate > max_rate_excess * micro_tgt_tokens * micro_batches and seconds >= min_check_seconds
            as skips_sentences
    from timed_windows
)

select
    run_id,
    attempt,
    step,
    path,
    line,
    logged_at,
    case
        when is_nan then 'nan'::double
        when cost_type = 'perplexity' and window_tokens is null and loss > 0 then ln(greatest(loss, 1e-300))
        else loss
    end as loss,
    if(window_tokens is not null or loss_per_token, 'token', loss_unit) as loss_unit,
    nullif(lr, 0) as lr,
    if(rates_count_source, tgt_tok_s, src_tok_s) as src_tok_s,
    target_rate as tgt_tok_s,
    positive(case
        when miscounts then null
        -- Guided alignment adds its cells to the counts of some versions.
        when tokens_by_count > max_count_excess * tokens_by_rate and seconds >= min_check_seconds then tokens_by_rate
        when skips_sentences then tokens_by_rate
        -- The count of micro-batches is whole if rounding the printed mean of sentences explains the rest.
        when round(micro_batches) < micro_sentences
            and abs(micro_batches / round(micro_batches) - 1) * micro_sentences < 0.51
            then micro_tgt_tokens * round(micro_batches)
        else coalesce(tokens_by_count, tokens_by_rate, micro_tgt_tokens * micro_batches)
    end) as tokens_per_update,
    positive(if(skips_sentences or skips_lines, null, coalesce(window_sentences, sentences_by_count)) / updates)
        as sentences_per_update,
    micro_tgt_tokens as micro_batch_tokens,
    accuracy,
    nullif(grad_norm, 0) as grad_norm,
    epoch,
    updates,
    seconds,
    pause,
    coalesce(step > kept_through, false) as superseded
from sized_windows
