-- One row per attempt whose log shows how many examples one pass over the training data holds.
-- key: run_id, attempt
with epoch_counts as (
    select run_id, attempt, arg_max(number, (piece, line)) filter (kind = 'epoch') as examples
    from marks
    where kind = 'resume' or (kind = 'epoch' and number > 0)
    group by run_id, attempt
    -- The first count after a resume can be of a part of an epoch.
    having count(*) filter (kind = 'epoch') > if(bool_or(kind = 'resume'), 1, 0)
),

shards as (
    select run_id, attempt, max(number) as examples, count(*) as loads
    from marks
    where kind = 'shard'
    group by run_id, attempt, detail
)

select run_id, attempt, examples from epoch_counts
union all
-- All the shards have been seen once one of them is loaded again.
select run_id, attempt, sum(examples)::bigint
from shards
anti join epoch_counts using (run_id, attempt)
group by run_id, attempt
having max(loads) > 1 and count(examples) = count(*)
