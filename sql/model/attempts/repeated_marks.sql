-- The marker lines that say again what another file of the attempt has said.
-- key: none
-- needs: linked_sections where piece > 1 or tensorboard or is_history
-- columns: process bigint, piece integer, line bigint, kind text, text text
with overlapping_lines as (
    from marker_lines
    where process in (select process from marker_lines where piece > 1 or is_data)
)

select later.process, later.piece, later.line, later.kind, later.text
from (from overlapping_lines where piece > 1) as later
semi join overlapping_lines as earlier
    on
        (later.process, later.kind, later.text, later.logged_at) is not distinct from
        (earlier.process, earlier.kind, earlier.text, earlier.logged_at)
        and later.piece > earlier.piece and (later.after_step = earlier.after_step or later.logged_at is not null)
union all
-- An event file or a history says in other words what the log says.
select process, piece, line, kind, text
from (select distinct process, piece, line, kind, text, step, is_data from overlapping_lines where step is not null)
where process in (select process from overlapping_lines where is_data)
qualify row_number() over (partition by process, kind, step order by is_data, piece, line, text) > 1
