-- Each process with the one before it in a history, which holds the lines of all the processes of its model.
-- key: process
-- needs: history_segments
-- columns: process bigint, predecessor bigint, branches boolean, checkpoint_step bigint
select
    own.process,
    arg_min(earlier.process, not leads) as predecessor,
    not bool_or(follows_own) as branches,
    min(base_step) as checkpoint_step
from (
    select history, teller, first_step, base_step, leads from history_matches where is_own
    union all
    select history, teller, null, null, true from history_segments where history = teller
) as tellers
inner join (
    select history, first_step, previous_teller, follows_own
    from history_segments
    left join (select history, teller, first_step from history_matches) using (history, teller)
) as segments on tellers.history = segments.history and tellers.first_step is not distinct from segments.first_step
inner join process_launches as own on teller = own.launch
inner join process_launches as earlier on previous_teller = earlier.launch
where own.process != earlier.process and own.process not in (select process from presences where separate)
group by own.process
