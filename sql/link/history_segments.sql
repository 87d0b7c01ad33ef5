-- Each history, cut where a process that has a log or an event file begins. A segment holds the steps past
-- `after_step` up to `through_step`, and is of the process of its `teller`: the history itself, if there is no other.
-- key: history, teller
-- needs: located_launches where is_history
-- columns: source bigint, history bigint, teller bigint, is_own boolean, opens boolean, after_step bigint,
-- columns: through_step bigint, previous_teller bigint, follows_own boolean
with tellers as materialized (
    from history_matches where leads
),

beginnings as (
    select source, history, teller, is_own, opens, if(opens, null, base_step) as after_step from tellers
    union all
    select source, launch, launch, true, true, null
    from located_launches
    inner join copies using (launch)
    where is_history and launch = original and launch not in (select history from tellers where opens)
)

select
    *,
    lead(after_step) over (partition by history order by opens desc, after_step, teller) as through_step,
    lag(teller) over in_file as previous_teller,
    lag(is_own) over in_file as follows_own
from beginnings
window in_file as (partition by source order by history, opens desc, after_step, teller)
