-- 1 for info, 2 for warning and 3 for critical.
create or replace macro severity_rank(severity) as list_position(['info', 'warning', 'critical'], severity);
