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
