-- One row per copy of a history in a checkpoint's folder. Each shows a save, whatever the log says.
-- key: process, piece, path
-- needs: linked_sections where is_history
-- columns: run_id modelled_run, attempt integer, process bigint, piece integer, path modelled_path, line bigint,
-- columns: kind text, is_data boolean, detail text, text text, step bigint, after_step bigint
select
    run_id, attempt, process, piece, checkpoint.path::modelled_path as path, 1::bigint as line, 'save' as kind,
    true as is_data, folder_of(checkpoint.path) as detail, detail as text, checkpoint.step,
    checkpoint.step as after_step
from (select distinct * exclude (section), unnest(checkpoints) as checkpoint from linked_sections where is_history)
where in_segment(checkpoint.step, from_step, to_step)
