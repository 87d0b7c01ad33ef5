-- The processes whose first launch has copies, with the number of homes that hold it whole. A log that was copied with
-- its folder has its processes in both, and a stderr file beside the log has them too.
-- key: process
-- needs: copies where launch != original
-- columns: process bigint, homes bigint
select process, count(distinct home_of(copy.folder)) as homes
from process_launches
inner join located_launches as copy using (launch)
inner join located_launches as first on original = first.launch and process = first.launch
where copy.present and copy.rows = first.rows
    and process in (select process from process_launches where launch != original)
group by process
