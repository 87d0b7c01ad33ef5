-- The nightly jobs, the latest first.
select
    started_at as "Started (UTC)", status as "Status", round(seconds, 1) as "Seconds", files_seen as "Files seen",
    files_read as "Read", files_failed as "Failed", runs_updated as "Runs updated", new_findings as "New findings",
    alerts_sent as "Alerts", array_to_string(problems, ' ') as "Problems", host as "Host", master as "Spark master"
from nights
order by started_at desc
