-- What `--run TEXT` selects. `run` is a row of runs, and no text selects every run.
create or replace macro run_matches(run, text) as
    coalesce(contains(run.name, text) or contains(run.path, text) or starts_with(run.run_id, text), true);

-- Adding 0 turns -0.0 into 0.0.
create or replace macro percent_change(before, after) as round(100 * (after / nullif(before, 0) - 1), 1) + 0;

-- One number that orders the lines of a run as they were written.
create or replace macro place_in_run(attempt, step) as attempt::bigint * 10000000000 + step;
