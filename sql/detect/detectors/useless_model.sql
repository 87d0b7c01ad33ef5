-- The model never became good for anything: validation loss stays near guessing while training loss is far below it, or
-- BLEU ends under 2 with a loss to match. No finding of such a run recommends a checkpoint.
-- severity: critical.
-- needs: useless_models
select
    run_id,
    '' as incident,
    'critical' as severity,
    coalesce(best_loss_step, best_step) as step,
    if(best_token_loss is null, 'validation_' || best_metric, 'validation_loss') as metric,
    coalesce(best_token_loss, best_value) as after,
    concat(
        'The model is of no use. ',
        if(
            stuck,
            concat(
                format(
                    'Validation loss was never below {} (perplexity {})',
                    figure(best_token_loss), figure(exp(least(best_token_loss, 700)))
                ),
                ', while training loss fell to ' || figure(training_loss),
                if(memorised, ': it has memorised its corpus.', '.'),
                ' The best BLEU is ' || figure(positive(best_bleu)) || '.'
            ),
            format(
                'The best BLEU is {}, with a {} loss of {}.', figure(best_bleu),
                if(best_token_loss is null, 'training', 'validation'), figure(coalesce(best_token_loss, training_loss))
            )
        ),
        if(epochs_done >= 10, format(
            ' It made {} passes over {}.', figure(round(epochs_done)),
            coalesce(counted(examples, 'example'), 'its data')
        ), null)
    ) as summary,
    concat(
        if(status = 'running', 'Stop the run. ', null),
        'No checkpoint of it is worth keeping. ',
        if(
            memorised,
            'Add data, fine-tune a pretrained model, or train a much smaller one with a smaller vocabulary. ',
            'Check that source and target lines are parallel, then add data. '
        ),
        'Check too that <valid_data> has the languages and the tokenization of the training data.'
    ) as advice
from useless_models
inner join runs using (run_id)
left join passes using (run_id)
