-- Where does the wall time go? Runs that spend the smallest share on updates come first.
-- $run text: Only runs with this in their name or path, or with this id.
select
    name,
    wall_time.hours,
    round(100 * training_hours / wall_time.hours, 1) as training_percent,
    round(100 * startup_hours / wall_time.hours, 1) as startup_percent,
    round(100 * validation_hours / wall_time.hours, 1) as validation_percent,
    round(100 * saving_hours / wall_time.hours, 1) as saving_percent,
    round(100 * other_hours / wall_time.hours, 1) as other_percent,
    repeated_hours,
    run_id
from wall_time
inner join runs using (run_id)
where run_matches(runs, $run) and wall_time.hours > 0 and training_hours is not null
order by training_percent, name
