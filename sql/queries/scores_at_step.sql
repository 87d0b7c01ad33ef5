-- Which runs lead at a given step? Each run that got that far, with its last score up to there.
-- $step count = 1000: The step.
-- $metric text = loss: The metric, such as loss, perplexity, bleu or chrf.
-- $run text: Only runs with this in their name or path, or with this id.
select name, metric, value, step as scored_step, toolkit, run_id
from validations
inner join runs using (run_id)
where run_matches(runs, $run) and metric = lower($metric) and step <= $step and last_step >= $step and not superseded
qualify row_number() over (partition by run_id order by step desc, validations.line desc) = 1
order by if(validations.higher_is_better, -finite(value), finite(value)) nulls last, name
