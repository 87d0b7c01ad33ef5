-- The forms in which a log can print its validation loss, the most comparable first.
create or replace macro validation_losses() as ['loss', 'perplexity', 'sentence_loss', 'summed_loss'];

-- The same, as the names of curves.
create or replace macro validation_loss_curves() as
    list_transform(validation_losses(), lambda metric: 'validation ' || metric);

-- An aggregate that thins a stretch of a curve to a list of its `point`s: the lowest and the highest, so that a spike
-- survives, and the first that is NaN or infinite. `place` orders the points.
create or replace macro thinned(point, value, place) as list_distinct([
    arg_min(point, (value, place)) filter (isfinite(value)),
    arg_max(point, (value, place)) filter (isfinite(value)),
    arg_min(point, place) filter (not isfinite(value))
]);

-- The rows of `scores`, which has the columns of `validations`, as curves. Findings give a validation loss in nats, so
-- a run that logs only perplexity gets its logarithm as the curve `validation loss` too.
create or replace macro score_curves(scores) as table
select
    run_id, attempt, step, superseded, 'validation ' || shown_as as curve,
    if(shown_as = metric, value, try(ln(value))) as value
from (select *, unnest(if(metric = 'perplexity' and not has_loss, [metric, 'loss'], [metric])) as shown_as from (
    select *, bool_or(metric = 'loss') over (partition by run_id) as has_loss
    from query_table(scores)
    where value is not null and step is not null
));

-- The data files of a setting such as train_data, spelt alike however a toolkit lists them. Marian lists both sides and
-- OpenNMT only the source, so between toolkits only the first counts.
create or replace macro named_files(setting, first_only) as nullif(array_to_string(
    list_transform(
        if(starts_with(setting, '['), try_cast(setting as varchar[]), [setting])[:if(first_only, 1, -1)],
        lambda file: regexp_replace(file, '^(\./)+', '')
    ),
    ', '
), '');
