-- The marker lines at which an attempt starts and ends. It has one start, and only an ending that no progress follows
-- counts.
-- key: process, piece, line, kind
select * from marks where kind = 'start' qualify row_number() over (partition by process order by piece, line) = 1
union all by name
select * exclude (distance) from fatal_marks
