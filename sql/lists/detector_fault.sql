-- The first thing that is wrong with the rows that a user's detector, $kind, has added to `found`.
select
    case
        when run_id is null or run_id not in (select run_id from runs) then 'a row has no run_id of a run'
        when summary is null then 'a row has no summary'
        when severity is not null and severity_rank(severity) is null
            then 'severity must be info, warning or critical, not ' || severity
        when direction not in ('up', 'down') then 'direction must be up or down, not ' || direction
    end as fault
from found
where kind = $kind and fault is not null
order by fault
limit 1
