-- One row per run, with the `settings` of its last attempt that trained. Join it to `runs` to group results by setting.
select
    runs.name,  -- The run's name.
    settings.*
from settings
inner join attempts on settings.run_id = attempts.run_id and settings.attempt = attempts.attempt
inner join runs on settings.run_id = runs.run_id
qualify row_number() over (partition by settings.run_id order by attempts.first_step is null, settings.attempt desc) = 1
