-- One row per attempt that was cut off after its options had changed, with the `edits` in words. `raised` is one that
-- takes more memory.
-- key: run_id, attempt
-- needs: cut_attempts semi join configured_changes using (run_id, attempt)
-- columns: run_id run_key, attempt integer, edits varchar[], raised varchar
select
    run_id,
    attempt,
    list(edit order by edit) filter (what is not null) as edits,
    min(edit) filter (
        option_number(after) > option_number(before)
        and (setting in ('workspace', 'max_length')
            or (coalesce(setting, key) in ('batch_size', 'batch_words') and batch_fitted is not true))
    ) as raised
from (
    select *, format('{} {} -> {}', key, shortened(before, 60), shortened(after, 60)) as edit
    from configured_changes
    semi join cut_attempts using (run_id, attempt)
)
inner join (select run_id, attempt, toolkit, batch_fitted from settings) using (run_id, attempt)
left join option_keys using (toolkit, key)
group by run_id, attempt
