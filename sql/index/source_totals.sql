-- One row per new source that has rows, with the usual number of steps between its progress lines.
-- key: source
select
    source,
    arg_max((last_step - first_step) / nullif(rows - 1, 0), (rows, -section)) as source_interval,
    max(rows + scores) > 0 as source_has_work,
    bool_or(mixes_jobs) is true as source_mixes_jobs
from sections
group by source
