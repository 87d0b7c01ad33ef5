-- One row per run with a training loss: where it began and stands, and whether it is still `guessing` from word
-- frequencies. Losses are on the log scale, except `token_loss` and `guess_loss`, which are nats per token.
-- key: run_id
with trends as (
    select
        run_id,
        count(*) as levels,
        min(first_step) as first_step,
        max(last_step) as last_step,
        arg_min(log_loss, level) as initial,
        median(log_loss) filter (place between 0.4 and 0.6) as halfway,
        median(log_loss) filter (place >= 0.9) as final,
        min(log_loss) as best,
        sum(seconds) as seconds
    from loss_levels
    group by run_id
),

sentence_lengths as (
    select run_id, avg(tokens_per_update / sentences_per_update) as tokens_per_sentence
    from steps
    where loss_unit = 'sentence'
    group by run_id
),

last_settings as (
    select run_id, arg_max(tgt_vocab_size, attempt) as vocabulary, arg_max(warmup_steps, attempt) as warmup_steps
    from settings
    group by run_id
),

standings as (
    select
        trends.*,
        warmup_steps,
        case when runs.loss_unit = 'sentence' then tokens_per_sentence when runs.loss_unit is not null then 1 end
            as tokens,
        plain_loss(final) / tokens as token_loss,
        plain_loss(trends.best) / tokens as lowest_token_loss,
        least(
            getvariable('not_learning.guess_share') * ln(positive(vocabulary)), getvariable('not_learning.guess_loss')
        ) as guess_loss,
        coalesce(greatest(halfway - final, gain) >= getvariable('not_learning.min_gain'), false) as improving,
        rising,
        best_token_loss,
        best_bleu
    from trends
    inner join (select run_id, loss_unit from runs) as runs using (run_id)
    left join sentence_lengths using (run_id)
    left join learning_rates using (run_id)
    left join last_settings using (run_id)
    left join (select run_id, gain, best_token_loss, best_bleu from validation_trends) using (run_id)
)

select
    * exclude (lowest_token_loss, rising, best_token_loss, best_bleu),
    -- A loss that was never near that of a blind guess needs no long curve to be judged.
    coalesce(
        lowest_token_loss >= getvariable('not_learning.exploded_loss')
        and last_step >= greatest(getvariable('not_learning.exploded_steps'), warmup_steps)
        and best_token_loss is null and best_bleu is null,
        false
    ) as exploded,
    exploded or coalesce(
        levels >= min_lines_for_levels() / block_lines()
        and last_step >= greatest(getvariable('not_learning.min_steps'), warmup_steps)
        and rising is not true
        and last_step >= 2 * first_step
        and not improving
        and lowest_token_loss >= guess_loss
        -- One more gain like that of the second half would take it out of guessing.
        and plain_loss(2 * final - halfway) / tokens >= guess_loss
        -- Training loss can hold more than the cross-entropy, so good validation scores overrule it.
        and (best_token_loss < guess_loss * getvariable('useless_model.guess_share')) is not true
        and (best_bleu >= getvariable('useless_model.usable_bleu')) is not true,
        false
    ) as guessing
from standings
