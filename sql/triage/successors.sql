-- One row per new finding that is an earlier one under another id. An id changes when a shift's likely cause becomes
-- clearer, or when its log turns out to be part of another run.
-- key: finding_id
-- needs: earlier_findings anti join all_findings using (finding_id)
-- columns: finding_id varchar, former_id varchar
with unseen as (
    from all_findings anti join earlier_sightings using (finding_id)
),

vanished as (
    from earlier_findings anti join all_findings using (finding_id)
)

select finding_id, min(former_id) as former_id
from (
    select unseen.finding_id, vanished.finding_id as former_id
    from unseen inner join vanished using (kind, run_id, step)
    where kind = 'loss_shift'
    union all
    select unseen.finding_id, vanished.finding_id
    from unseen
    inner join (
        -- Many runs can share a line of a config file, and then it tells nothing.
        from vanished qualify count(*) over (partition by kind, path, line, summary, logged_at) = 1
    ) as vanished using (kind, path, line, summary)
    where unseen.run_id != vanished.run_id and unseen.logged_at is not distinct from vanished.logged_at
)
group by finding_id
