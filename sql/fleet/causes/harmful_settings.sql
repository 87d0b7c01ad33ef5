-- One row per setting whose values go with divergence, not learning or a lack of memory beyond chance, among runs on
-- the same data. None is given where another setting explains the harm about as well.
-- key: scope, harm
-- needs: harmed_runs group by harm having count(*) >= getvariable('incidents.min_runs')
-- columns: scope varchar, harm varchar, setting varchar, bad_values varchar[],
-- columns: victims struct(run_id varchar, kind varchar, attempt integer)[], exposed hugeint, hits hugeint,
-- columns: total hugeint, marked hugeint
with scopes as (
    -- A run that failed at once has not shown its validation data or its vocabulary, so the settings name the data.
    select run_id, attempt, runs.toolkit || ' ' || coalesce(valid_data, folder_of(folder_of(path))) as scope
    from run_profiles
    inner join runs using (run_id)
    inner join settings using (run_id, attempt)
),

tested_scopes as (
    select scope, harm
    from harmed_runs
    inner join (select run_id, scope from scopes) using (run_id)
    group by scope, harm
    having count(*) >= getvariable('incidents.min_runs')
),

tested_runs as (
    select scope, harm, run_id, kind, harmed_runs.attempt as harmed_at,
        coalesce(harmed_runs.attempt, scopes.attempt) as attempt
    from scopes
    inner join tested_scopes using (scope)
    left join harmed_runs using (run_id, harm)
),

tallies as (
    select
        scope, harm, setting, value,
        count(*) as runs,
        count(kind) as harmed,
        list({'run_id': run_id, 'kind': kind, 'attempt': harmed_at}) filter (kind is not null) as victims
    from tested_runs
    inner join tuned_settings using (run_id, attempt)
    group by scope, harm, setting, value
),

-- The values under which most runs came to harm are tested together.
suspects as (
    select
        scope, harm, setting,
        list(value order by try_cast(value as double), value) filter (2 * harmed > runs) as bad_values,
        flatten(list(victims) filter (2 * harmed > runs)) as victims,
        sum(runs) filter (2 * harmed > runs) as exposed,
        sum(harmed) filter (2 * harmed > runs) as hits,
        sum(runs) as total,
        sum(harmed) as marked,
        -- Any subset of the values could have been the suspect one.
        pow(2, least(count(*), 100)) - 2 as subsets
    from tallies
    group by scope, harm, setting
    having count(*) > 1
)

select scope, harm, setting, bad_values, victims, exposed, hits, total, marked
from (select *, subsets * coalesce(chance_of_at_least(hits, exposed, marked, total), 1) as chance from suspects)
window by_chance as (partition by scope, harm order by chance, setting)
qualify
    row_number() over by_chance = 1 and coalesce(lead(chance) over by_chance > 3 * chance, true)
    and hits >= getvariable('incidents.min_runs')
    and chance * count(*) over (partition by scope, harm) <= getvariable('incidents.setting_chance')
