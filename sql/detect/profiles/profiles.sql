-- What each attempt is compared by, and what its time went into.
-- key: run_id, attempt
with recipes as (
    -- Under a fitted batch, accumulation and workspace only follow the memory of the GPUs, and are no part of a recipe.
    select
        run_id,
        attempt,
        if(coalesce(architecture, optimizer) is null, null, concat_ws(
            ' ', toolkit, architecture, layers || 'x' || width,
            md5((
                toolkit, model_kind, layers, decoder_layers, width, heads, ffn_width, optimizer, learning_rate,
                schedule, warmup_steps, clip_norm, label_smoothing, dropout, precision, max_length,
                if(batch_fitted, null, (nominal_batch, batch_unit, if(nominal_batch is null, batch_size, null)))
            )::varchar)[:6]
        )) as recipe,
        (
            devices, on_cpu, sync_mode, batch_size, accumulation, workspace, cpu_threads,
            round(log2(tgt_vocab_size)), other_options
        )::varchar as means,
        other_options,
        if(on_cpu, 0, devices) as gpus
    from settings
    left join (
        select
            run_id, attempt, o['architecture'] as model_kind, o['workspace'] as workspace,
            o['cpu_threads'] as cpu_threads
        from attempt_options
    ) using (run_id, attempt)
    left join option_digests using (run_id, attempt)
),

-- The path of a pretrained model is in no digest, but such a run has had more training than its settings show.
warm_starts as (
    select run_id, true as warm from markers where kind = 'pretrained'
    union
    select run_id, true from runs where parent_run_id is not null
),

-- The steps after the best score were in vain only if a later validation, or a divergence, shows it.
passed_bests as (
    select run_id, best_step
    from runs
    inner join (select run_id, max(step) as last_scored from validations where not superseded group by run_id)
        using (run_id)
    where last_scored > best_step or run_id in (select run_id from divergences where end_step is null)
),

-- A log that tells of no save may just not print them, so only an error is taken to have lost the whole run.
last_saves as (
    select run_id, max(coalesce(saved_step, latest.resumed_from, if(severity = 'critical', 0, null))) as saved_step
    from crashes
    where latest.is_last and latest.status in ('crashed', 'killed')
    group by run_id
),

spent as (
    select
        run_id,
        attempt,
        sum(seconds) filter (superseded) as thrown_away,
        sum(seconds) filter (not superseded and step > saved_step) as unsaved,
        sum(seconds) filter (not superseded and step > best_step and (step > saved_step) is not true) as after_best
    from steps
    left join passed_bests using (run_id)
    left join last_saves using (run_id)
    group by run_id, attempt
),

times as (
    select
        run_id,
        attempt,
        round(seconds / 3600, 6) as hours,
        round(least(coalesce(seconds, 0), greatest(
            coalesce(beside, thrown_away), if(failure is not null and first_step is null, seconds, 0)
        )) / 3600, 6) as repeated_hours,
        coalesce(unsaved, 0) / 3600 as unsaved,
        coalesce(after_best, 0) / 3600 as after_best,
        failure,
        reported_at,
        beside is not null as overlapped
    from attempts
    left join spent using (run_id, attempt)
    left join side_by_side using (run_id, attempt)
    left join (
        select run_id, unnest(attempts) as attempt, ending as failure, list_min(attempts) as reported_at from crashes
    ) using (run_id, attempt)
)

select
    run_id,
    attempt,
    coalesce(last_value(recipe ignore nulls) over so_far, first_value(recipe ignore nulls) over onward) as recipe,
    md5(recipes.recipe || means)[:8] as setup,
    if(warm, md5(concat('warm ', other_options))[:8], other_options) as other_options,
    format('{:.6g}', coalesce(tgt_tok_s, src_tok_s)) as tokens_per_second,
    round(tokens_per_update, 1) as tokens_per_update,
    coalesce(last_value(gpus ignore nulls) over so_far, first_value(gpus ignore nulls) over onward) as gpus,
    hours,
    repeated_hours,
    round(least(unsaved, coalesce(hours, 0) - repeated_hours), 6) as unsaved_hours,
    round(least(after_best, coalesce(hours, 0) - repeated_hours - unsaved_hours), 6) as after_best_hours,
    failure,
    reported_at,
    overlapped
from times
left join recipes using (run_id, attempt)
left join warm_starts using (run_id)
left join (select run_id, attempt, tgt_tok_s, src_tok_s, tokens_per_update from throughput) using (run_id, attempt)
window
    so_far as (partition by run_id order by attempt),
    onward as (partition by run_id order by attempt rows between current row and unbounded following)
