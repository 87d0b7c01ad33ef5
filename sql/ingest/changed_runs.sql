-- The runs to model, in batches of about equal weight. Batches are modelled in pairs, so their number is even.
create table changed as
with due as (
    select run_id, first_source, weight, sum(weight) over () as total
    from run_index
    anti join stored_runs using (run_id, signature)
)

select
    run_id,
    floor(
        (sum(weight) over (order by first_source, run_id) - weight / 2) / total
        * if(total < $weight / 2, 1, 2 * ceil(total / $weight / 2))
    ) as batch
from due
