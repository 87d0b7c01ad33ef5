-- One row per run whose toolkit words advice in its own way. `tips` maps a topic of its advice.yaml to the text.
-- key: run_id
select run_id, tips
from runs
inner join (select toolkit, map(list(topic), list(text)) as tips from advice group by toolkit) using (toolkit)
