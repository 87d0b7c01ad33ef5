-- A size that a message gives in one of the pattern's two groups, such as `800.00 MiB`, in GiB.
create or replace macro gibibytes(message, pattern) as list_transform(
    [regexp_extract(message, pattern, 1) || regexp_extract(message, pattern, 2)],
    lambda size: try_cast(size[:-5] as double) / case size[-3] when 'G' then 1 when 'M' then 1024 else 1048576 end
)[1];

-- What to say of the checkpoint nearest to the step `best`, as an aggregate over a run's rows of `checkpoints`.
create or replace macro checkpoint_advice(best, step, usable) as if(
    min(abs(step - best)) is distinct from min(abs(step - best)) filter (usable),
    'The checkpoint nearest to step ' || best || ' has been overwritten or deleted, unless you copied it.',
    'Use the checkpoint nearest to step ' || best || '.'
);
