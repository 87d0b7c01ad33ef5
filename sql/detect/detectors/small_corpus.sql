-- The corpus is too small for its training: the run has made hundreds of passes over it, it has a handful of lines,
-- or it is read again and again before the first step.
-- severity: warning; info if the model translates well all the same, or if another finding tells what came of it.
-- needs: passes where examples < getvariable('small_corpus.min_examples') or epochs_done >=
-- needs: getvariable('small_corpus.max_epochs');
-- needs: runs where first_step is null
select
    run_id,
    '' as incident,
    if(
        best_bleu >= getvariable('useless_model.usable_bleu') or best_token_loss < getvariable('small_corpus.good_loss')
        or run_id in (select run_id from useless_models union all select run_id from overfits),
        'info', 'warning'
    ) as severity,
    'epochs' as metric,
    epochs_done as after,
    concat(
        if(
            tiny,
            format('The corpus has only {}, so it is read again every few updates.', counted(examples, 'example')),
            'The corpus is too small for this much training.'
        ),
        if(epochs_done >= 2, format(
            ' The run has made {} passes over {} in {} steps.', figure(round(epochs_done)),
            if(tiny is false, counted(examples, 'example'), 'it'), runs.last_step
        ), null)
    ) as summary,
    if(
        tiny,
        'Check <train_data>, and that the length limits of preprocessing or training did not remove the rest.',
        'Add data or fine-tune a pretrained model. Otherwise train a smaller model, and for fewer steps.'
    ) as advice
from (select *, examples < getvariable('small_corpus.min_examples') as tiny from passes)
inner join runs using (run_id)
left join (select run_id, best_bleu, best_token_loss from validation_trends) using (run_id)
where tiny or epochs_done >= getvariable('small_corpus.max_epochs')
union all by name
select
    run_id,
    '' as incident,
    if(status = 'running', 'info', 'warning') as severity,
    'epochs' as metric,
    format(
        'The corpus was read {:,} times and no step was logged. It is far smaller than the loader''s bucket, or the '
        || 'length limits leave nothing of it.', times
    ) as summary,
    'Lower <read_ahead> to the size of the corpus, and check that <max_length> keeps most lines.' as advice
from (
    select run_id, max(times) as times
    from (
        select run_id, coalesce(max(number), count(*)) as times
        from markers
        where kind = 'corpus_pass'
        group by run_id, attempt, detail
    )
    group by run_id
)
inner join runs using (run_id)
anti join (from passes where examples is not null) using (run_id)
where first_step is null and times >= getvariable('small_corpus.idle_passes')
    and run_id not in (select run_id from attempts where ended_by in ('error', 'out_of_memory', 'finished'))
