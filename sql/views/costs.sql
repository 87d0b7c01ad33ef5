-- One row per run, with the GPU-hours that it spent and wasted. No hour is wasted in two ways. An attempt whose devices
-- the log does not tell counts as one GPU.
with ruined_runs as (
    select distinct run_id, true as ruined
    from findings
    inner join runs using (run_id)
    where ruins_run(kind, severity, best_value)
),

sums as (
    select
        run_id,
        sum(gpu_time(hours, gpus)) as spent,
        sum(hours) filter (gpus = 0) as cpu_hours,
        sum(gpu_time(if(ruined, hours, unsaved_hours), gpus)) as failed,
        sum(gpu_time(if(ruined, 0, repeated_hours), gpus)) as repeated,
        sum(gpu_time(if(ruined, 0, after_best_hours), gpus)) as after_best
    from profiles
    left join ruined_runs using (run_id)
    group by run_id
)

select
    run_id,  -- The run.
    spent as gpu_hours,  -- Wall time times GPUs, over all attempts.
    cpu_hours,  -- Wall time of the attempts that had no GPU.
    failed as failed_gpu_hours,  -- All of a run that left no usable model, or what a crash or a kill left unsaved.
    repeated as repeated_gpu_hours,  -- Steps that were trained twice, duplicate jobs and failed starts.
    after_best as after_best_gpu_hours,  -- After the best score, with no gain. Early stopping needs some of these.
    failed + repeated + after_best as wasted_gpu_hours  -- The sum of these three.
from sums
