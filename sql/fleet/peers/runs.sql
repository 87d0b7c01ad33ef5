-- One row per run, with its peers and under the name that it has now. Both depend on the other runs.
-- key: run_id
select
    modelled_runs.* replace (
        run_index.name as name,
        run_index.former_ids as former_ids,
        tasks.task as task,
        attempt_outcomes.recipe as recipe,
        run_profiles.best_attempt as best_attempt,
        run_profiles.higher_is_better as best_is_highest
    )
from modelled_runs
inner join run_index using (run_id)
left join run_profiles using (run_id)
left join attempt_outcomes using (run_id, attempt)
left join tasks using (run_id)
order by run_id
