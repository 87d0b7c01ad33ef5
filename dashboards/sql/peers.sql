-- Up to $most runs to draw behind the run $run: those of its task or, if that has too few, those of its recipe. The
-- latest come first. Losses compare only where the toolkit, the vocabulary and the smoothing agree.
with run_facts as (
    select
        run_id, task, recipe, ended_at,
        (runs.toolkit, runs.loss_unit, tgt_vocab_size, label_smoothing) as loss_scale
    from runs
    left join (select run_id, attempt, tgt_vocab_size, label_smoothing from settings) using (run_id)
    where attempt = coalesce(best_attempt, attempts) and last_step is not null
),

peer_runs as (
    select
        others.run_id,
        others.ended_at,
        coalesce(others.task = own.task, false) as same_task,
        coalesce(others.recipe = own.recipe, false) as same_recipe,
        others.loss_scale is not distinct from own.loss_scale as same_loss,
        if(count(*) filter (same_task) over () >= 3, 'task', 'recipe') as shared
    from run_facts as others
    inner join run_facts as own on own.run_id = $run and others.run_id != $run
)

select run_id, same_loss, shared, count(*) over () as total
from peer_runs
where if(shared = 'task', same_task, same_recipe)
order by ended_at desc nulls last, run_id
limit $most
