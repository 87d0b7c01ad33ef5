-- The $limit settings that mattered with the most runs behind the claim.
select task, setting, best_value, worst_value, gain, runs
from setting_effects
where verdict = 'mattered'
order by runs desc, gain desc, task, setting
limit $limit
