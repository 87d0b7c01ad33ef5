-- One row per unfinished run and metric, with where the run is expected to end up if it goes on. A run with too few
-- validations has none. docs/watching.md gives the method.
create table forecasts (
    run_id varchar,  -- The run.
    metric varchar,  -- loss, which is the validation loss, or the run's best_metric.
    value double,  -- The best value that the run is expected to reach.
    low double,  -- The lower end of an 80% interval for it.
    high double,  -- The upper end.
    best_so_far double,  -- The best value that it has reached.
    higher_is_better boolean,  -- Whether the best value is the highest.
    step bigint,  -- The latest validation that the forecast rests on.
    end_step bigint,  -- The step at which the run is expected to end. NULL if nothing tells.
    hours_left double,  -- Wall time from its last line to end_step, at its latest pace.
    gpu_hours_left double,  -- hours_left times its GPUs.
    ends_at timestamp,  -- When it should end, in the log's own time zone. NULL unless it is running and not overdue.
    basis varchar,  -- peers if it was learned from finished runs, or curve if the run's own curve was extrapolated.
    peers integer  -- How many finished runs it was learned from.
);
