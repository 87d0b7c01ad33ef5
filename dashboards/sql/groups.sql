-- The tasks and the recipes, each with its number of runs, the largest first.
select kind, name, count(*) as runs
from (select task, recipe from runs) unpivot (name for kind in (task, recipe))
group by kind, name
order by runs desc, name
