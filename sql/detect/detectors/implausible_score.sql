-- BLEU or chrF is higher than two human translators agree, so the validation set has probably leaked into training.
-- severity: warning; info if the target vocabulary is so small that the task is tagging or spelling.
-- needs: validations where value >= getvariable('implausible_score.max_bleu') and is_bleu(metric)
-- needs: or value >= getvariable('implausible_score.max_chrf') and starts_with(metric, 'chrf')
with high_scores as (
    select
        run_id,
        metric,
        min(step) as step,
        max(value) as value
    from validations
    where not superseded and value <= 100 and value >= case
        when is_bleu(metric) then getvariable('implausible_score.max_bleu')
        when starts_with(metric, 'chrf') then getvariable('implausible_score.max_chrf')
    end
    group by run_id, metric
    qualify row_number() over (partition by run_id order by min(step), metric) = 1
)

select
    run_id,
    '' as incident,
    if(vocabulary < getvariable('implausible_score.min_vocabulary'), 'info', 'warning') as severity,
    step,
    'validation_' || high_scores.metric as metric,
    value as after,
    format(
        'Validation {} reaches {}, which is too good to be true of a translation.', high_scores.metric, figure(value)
    ) as summary,
    'Check that the lines of <valid_data> are not in the training data, and that the target is no copy of the source.'
        as advice
from high_scores
left join (select run_id, max(tgt_vocab_size) as vocabulary from settings group by run_id) using (run_id)
