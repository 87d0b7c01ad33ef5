-- What each setting that varies in the task $task did to the score. The best-founded claims come first.
from setting_effects
where task = $task
order by list_position(['mattered', 'unclear', 'one_pair', 'confounded'], verdict), gain desc, setting
