-- One row per move of a measured size at a restart or a jump. `shown_at` is the step of the first progress line with
-- the new value.
-- key: run_id, attempt, step, key
-- needs: restarts; curve_jumps where signal = 'batch'; curve_ranges where blocks < 4
-- columns: run_id run_key, attempt integer, step bigint, shown_at bigint, what varchar, key varchar, before varchar,
-- columns: after varchar
with first_lines as (
    select run_id, attempt, min(point) as point
    from curve_points
    semi join restarts using (run_id, attempt)
    group by all
),

-- A run of under four blocks is too short for curve_jumps, so its largest move from line to line is tried.
short_moves as (
    select run_id, point, previous_step, abs(log_batch - lag(log_batch) over own) as size
    from curve_points
    semi join (from curve_ranges where blocks < 4) using (run_id)
    window own as (partition by run_id, attempt order by point)
),

places as (
    select run_id, point, step, attempt, parent from restarts inner join first_lines using (run_id, attempt)
    union all
    select run_id, point, step, null, null from curve_jumps where signal = 'batch'
    union all
    select run_id, point, previous_step, null, null
    from short_moves
    where size >= getvariable('changes.large_size')
    qualify row_number() over (partition by run_id order by size desc, point) = 1
),

nearby_lines as (
    select
        places.*,
        line.attempt as line_attempt,
        line.step as line_step,
        line.point >= places.point as is_after,
        line.point - places.point between 0 and 2 as is_start,
        unnest(['tokens_per_update', 'micro_batch_tokens', 'source_tokens_per_target_token']) as key,
        unnest([log_batch, log_micro_batch, log_length_ratio]) as level
    from (
        select
            *,
            getvariable('changes.window_lines') as width,
            unnest(range(point - width, point + width))::integer as near
        from places
    ) as places
    inner join curve_points as line on places.run_id = line.run_id and places.near = line.point
    where coalesce(line.attempt = if(is_after, places.attempt, places.parent), true)
),

sides as (
    select
        run_id,
        step,
        key,
        attempt is not null as restarted,
        min(line_attempt) filter (is_after) as new_attempt,
        min(line_step) filter (is_after) as shown_at,
        median(level) filter (not is_after) as before,
        median(level) filter (is_after) as lasting,
        median(level) filter (is_start) as start,
        stddev_samp(level) filter (not is_after) as noise,
        sqrt(
            var_samp(level) filter (not is_after) / count(level) filter (not is_after)
            + var_samp(level) filter (is_after) / count(level) filter (is_after)
        ) as error
    from nearby_lines
    group by run_id, step, key, attempt
    having restarted or min(line_attempt) = max(line_attempt)
),

-- Data in a fixed order moves the batch for a few lines only, but far outside its noise.
moves as (
    select
        *,
        if(restarted, getvariable('changes.min_size'), getvariable('changes.min_unprompted_size')) as min_size,
        abs(lasting - before)
        >= greatest(min_size, coalesce(getvariable('changes.min_z') * error, getvariable('changes.large_size')))
            as lasts,
        if(lasts, lasting, start) as after
    from sides
    where
        (restarted or key != 'source_tokens_per_target_token')
        and (
            lasts
            or (not restarted and abs(start - before) >= greatest(min_size, 2 * getvariable('changes.min_z') * noise))
        )
)

select
    run_id,
    new_attempt as attempt,
    step,
    shown_at,
    if(key = 'source_tokens_per_target_token', 'data', 'batch') as what,
    key,
    format(if(what = 'batch', '{:.0f}', '{:.3f}'), exp(moves.before::double)) as before,
    format(if(what = 'batch', '{:.0f}', '{:.3f}'), exp(moves.after::double)) as after
from moves
