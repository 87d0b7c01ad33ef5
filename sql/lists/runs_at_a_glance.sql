-- The columns of `listed`, the rows of runs.sql, that fit a terminal.
select
    name, toolkit, status, attempts, last_step, round(hours, 2) as hours, round(last_loss, 3) as last_loss,
    best_metric, round(best_value, 3) as best_value, best_step, warnings
from listed
