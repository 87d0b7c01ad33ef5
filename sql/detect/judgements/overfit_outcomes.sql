-- One row per run in `overfits` whose model is of some use, with what became of its translations, and the step of the
-- checkpoint to use. There is none if the model was never better than guessing.
-- key: run_id
-- needs: overfits
-- columns: run_id run_key
with scores as (
    select
        run_id,
        bool_or(higher_is_better) as rising_is_good,
        max(value) filter (validations.step <= overfits.step and higher_is_better) as earlier_best,
        -- A 0 is a failure of the script.
        arg_max(value, validations.step) filter (value > 0) as last_score
    from overfits
    inner join runs using (run_id)
    inner join validations using (run_id)
    left join (select toolkit, tunes_any_model from toolkits) using (toolkit)
    where metric = best_metric and not superseded and isfinite(value)
        and (is_translation_score(best_metric) or (tunes_any_model and not contains(best_metric, 'loss')))
    group by run_id
)

select
    overfits.*,
    best_metric,
    best_step,
    best_value,
    last_score,
    rising_is_good,
    status = 'stopped_early' or coalesce(patience > 0, false) as stops_early,
    best_step > (step + overfits.last_step) / 2
    and best_value - earlier_best >= getvariable('overfitting.min_score_gain') as score_rises,
    abs(last_score - best_value) <= best_value * getvariable('overfitting.max_score_fall') as score_holds,
    case
        when worse = 0 or best_token_loss >= guess_loss then null
        when last_score is not null then best_step
        else step
    end as checkpoint_step,
    case
        -- Where training loss rises too, the run may be about to diverge.
        when status = 'running' and training_after > training_before + getvariable('curves.min_noise') then 'info'
        when checkpoint_step is null then 'warning'
        when stops_early and score_holds then 'info'
        when after - before >= getvariable('overfitting.large_rise') then 'warning'
        when score_rises or status = 'stopped_early' then 'info'
        -- A small rise in a run that goes on may yet turn out to be noise.
        when status = 'running' and after - before < getvariable('overfitting.large_rise') / 2 then 'info'
        else 'warning'
    end as severity
from overfits
inner join runs using (run_id)
inner join (select run_id, best_token_loss from validation_trends) using (run_id)
inner join (select run_id, guess_loss from learning) using (run_id)
left join (select run_id, max(early_stopping) as patience from settings group by run_id) using (run_id)
left join scores using (run_id)
anti join useless_models using (run_id)
