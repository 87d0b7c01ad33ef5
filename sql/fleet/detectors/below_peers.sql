-- A run that has ended scores far below the middle run of its task, which of two runs is the better one.
-- severity: critical below 40% of that run's BLEU, or at twice its loss; otherwise warning. Only a warning if it is
-- not certain that the runs share their validation data.
-- needs: tasks group by task having count(*) > 1
with measures as (
    select
        run_id, task, certain, status, last_step, best_step, best_attempt, best_metric, best_value,
        case
            when best_bleu is not null then 'bleu'
            when starts_with(best_metric, 'chrf') then 'chrf'
            when best_metric in ('loss', 'perplexity') then 'loss'
        end as measure,
        case measure
            when 'bleu' then best_bleu
            when 'chrf' then best_value
            when 'loss' then if(best_metric = 'loss', best_value, ln(positive(best_value)))
        end as score
    from runs
    inner join (select run_id, certain from tasks) using (run_id)
    inner join (select run_id, best_bleu from run_profiles) using (run_id)
    anti join (from run_findings where kind = 'implausible_score' and severity != 'info') using (run_id)
    where score is not null and status != 'running'
),

middles as (
    select
        task,
        measure,
        count(*) as peers,
        abs(quantile_disc(badness(score, measure != 'loss'), 0.5)) as usual,
        median(best_step) as usual_steps
    from measures
    group by task, measure
),

-- chrF gives credit for parts of words, so it falls about as the square root of BLEU.
shortfalls as (
    select *, pow(score / usual, if(measure = 'chrf', 2, 1)) as share
    from measures
    inner join middles using (task, measure)
    anti join (
        from run_findings where kind in ('divergence', 'not_learning', 'useless_model') and severity = 'critical'
    ) using (run_id)
    where
        last_step >= usual_steps * case status
            when 'stopped_early' then 0
            when 'finished' then getvariable('below_peers.min_steps_share')
            else 1
        end
        and if(
            measure = 'loss',
            score - usual >= getvariable('below_peers.min_nats') and share >= 1.5
            and usual < getvariable('not_learning.guess_loss'),
            usual >= getvariable('below_peers.min_score') and share < getvariable('below_peers.warning_share')
        )
)

select
    run_id,
    '' as incident,
    if(
        certain and if(measure = 'loss', share >= 2, share < getvariable('below_peers.critical_share')),
        'critical', 'warning'
    ) as severity,
    best_attempt as attempt,
    'validation_' || if(measure = 'bleu' and not is_bleu(best_metric), 'bleu', best_metric) as metric,
    if(metric = 'validation_perplexity', exp(least(usual, 700)), usual) as before,
    if(metric = 'validation_perplexity', best_value, score) as after,
    format(
        'The best validation {} is {}, where {} on the same data has {}.',
        if(measure = 'bleu', 'BLEU', best_metric), figure(after),
        if(peers = 2, 'the other run', format('the middle one of {:,} runs', peers)), figure(before)
    ) as summary,
    concat(
        'Use a better run of this task: `losswatch leaderboard` ranks them, and `losswatch diff` shows what differs.',
        if(certain, null, ' If the validation files only share a name, give the runs a label `task`.')
    ) as advice
from shortfalls
