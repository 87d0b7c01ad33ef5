-- The loss never gets below what word frequencies alone would give, or the learning rate has decayed to nothing.
-- severity: critical for a model that has learned nothing; warning if its loss still creeps down, and for a spent
-- learning rate.
-- needs: learning inner join learning_rates using (run_id) where guessing or has_faded
with spent as (
    -- A rate that is no longer printed has been rounded to 0.
    select run_id, max(step) as step
    from curve_points
    inner join learning_rates using (run_id)
    where printed_to_the_end and lr >= peak * getvariable('not_learning.spent_rate') and has_faded
    group by run_id
)

select
    run_id,
    if(guessing, 'loss', 'lr') as incident,
    if(guessing and not creeping, 'critical', 'warning') as severity,
    if(guessing, first_step, spent.step) as step,
    incident as metric,
    if(guessing, plain_loss(initial), peak) as before,
    if(guessing, plain_loss(final), if(last_printed = last_step, latest, null)) as after,
    if(guessing, null, 'learning_rate') as likely_cause,
    if(
        guessing,
        concat(
            format('After {} steps training loss is {}, from {}', last_step, figure(after), figure(before)),
            case
                when exploded then '. That is far worse than a blind guess, so the weights have blown up.'
                when creeping then format(', and fell only {} in the second half.', percent(halfway - final))
                else ', and has stopped falling.'
            end,
            if(exploded, null, ' Word frequencies alone would do about as well.'),
            ' The learning rate peaked at ' || figure(peak) || '.'
        ),
        format(
            'The learning rate has decayed from {} to {}, so the {} steps after step {} have hardly changed the model.',
            figure(peak), coalesce(figure(after), 'less than the log can print'), last_step - spent.step, spent.step
        )
    ) as summary,
    case
        when not guessing then 'Stop the run, or slow the decay (<decay_factor>, <decay_start>, <decay_every>).'
        when peak < getvariable('config.min_adam_rate')
            then 'The rate is too low to learn anything. Raise <learning_rate>.'
        when coalesce(peak >= getvariable('config.max_adam_rate'), exploded)
            then 'With Adam or a Transformer this rate is too high: lower <learning_rate> and set <warmup_steps>.'
        else 'Check <learning_rate> and <warmup_steps>, the batch, and that source and target lines are parallel.'
    end as advice
from (
    select *, halfway - final >= getvariable('not_learning.min_gain') / 3 and not exploded as creeping from learning
) as learning
inner join learning_rates using (run_id)
left join spent using (run_id)
anti join divergences using (run_id)
where
    guessing
    or (
        last_step - spent.step >= getvariable('not_learning.spent_share') * last_step
        and not improving
    )
