-- One row per attempt and known setting that a sweep might vary, as text. Derived settings are left out.
-- materialized: view
select
    run_id,  -- The run.
    attempt,  -- The attempt.
    setting,  -- A column of `settings`. `batch` is the size of an update, and `layers` counts encoder + decoder.
    value  -- Its value.
from (
    select
        run_id, attempt, toolkit, architecture, optimizer, schedule, precision,
        nullif(concat_ws(' + ', layers, decoder_layers), '') as layers,
        if(batch_fitted, 'fitted x ' || accumulation, coalesce(nominal_batch, batch_size) || ' ' || batch_unit)
            as batch,
        columns([
            'width', 'heads', 'ffn_width', 'learning_rate', 'warmup_steps', 'clip_norm', 'label_smoothing', 'dropout',
            'max_length', 'devices', 'tgt_vocab_size'
        ])::varchar,
        if(in_temporary_folder(train_data), without_job_folders(train_data), train_data) as train_data
    from settings
) unpivot (value for setting in (columns(* exclude (run_id, attempt))))
