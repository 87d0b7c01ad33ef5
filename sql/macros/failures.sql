-- A size that a message gives in one of the pattern's two groups, such as `800.00 MiB`, in GiB.
create or replace macro gibibytes(message, pattern) as list_transform(
    [regexp_extract(message, pattern, 1) || regexp_extract(message, pattern, 2)],
    lambda size: try_cast(size[:-5] as double) / case size[-3] when 'G' then 1 when 'M' then 1024 else 1048576 end
)[1];

-- What to say of the checkpoint at a step. `saves` has the (step, usable) of each of the run's checkpoints.
create or replace macro checkpoint_advice(best, saves) as if(
    list_min(list_transform(saves, lambda save: (abs(save[1] - best), not save[2])))[2],
    'The checkpoint nearest to step ' || best || ' has been overwritten or deleted, unless you copied it.',
    'Use the checkpoint nearest to step ' || best || '.'
);
