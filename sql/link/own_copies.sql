-- The launch that stands for each original. A folder that was copied holds its log's earlier launches once more, and of
-- such equal copies a run keeps the one in the file that has most of itself and least of other runs.
-- key: original
-- needs: located_launches where launch != twin
-- columns: original bigint, launch bigint, source bigint, path varchar, line bigint
with shares as (
    select
        launch, original, source, precedence, rows, scores, marks, present, path, line, twin,
        sum(rows) over (partition by source, root) as own_rows,
        sum(rows) over (partition by source) - own_rows as other_rows
    from located_launches
    inner join process_launches using (launch)
    inner join memberships using (process)
    where source in (select unnest([launch >> 32, twin >> 32]) from located_launches where launch != twin)
        and not is_history
)

select original, launch, source, path, line
from (
    from shares
    where twin = original
    qualify (scores, marks) = arg_min((scores, marks), precedence) over (partition by original)
)
qualify row_number() over (partition by original order by own_rows desc, not present, other_rows, precedence) = 1
    and launch != original
