-- The latest time, in UTC, at which a log's last line can have been written. A copy has a new modification time, and
-- the log's own clock may be up to 12 hours behind UTC.
create or replace macro last_written(modified_at, ended_at) as least(modified_at, ended_at + interval 12 hours);

-- What a curve would gain if it went on for ever, with each doubling of its steps gaining half as much as the one
-- before. It starts from the rate of the last quarter, which is 0.415 doublings, and lower if that rate is falling.
create or replace macro gain_to_come(point) as if(
    point.half_gain > 0, point.half_gain * pow(least(point.late_gain / 0.415 / point.half_gain, 1), 2), 0
);

-- A score after a gain, which is a difference of logarithms. Scores in percent end at 100.
create or replace macro after_gain(score, gain, higher_is_better) as if(
    higher_is_better, least(score * exp(gain), if(score <= 100, 100, null)), score * exp(-gain)
);

-- A curve of loss also stands for the perplexity.
create or replace macro in_units_of(metric, score) as if(metric = 'perplexity', exp(least(score, 700)), score);

-- How many of the settings that a sweep varies differ between two rows of peer_curves.
create or replace macro differing_choices(a, b) as
    (a.rate != b.rate)::integer + (a.width != b.width)::integer + (a.ffn != b.ffn)::integer
    + (a.depth != b.depth)::integer + (a.batch != b.batch)::integer + (a.noise != b.noise)::integer
    + (a.data != b.data)::integer;

-- A fitted slope as a share from 0 to 1.
create or replace macro learned_share(slope) as least(greatest(finite(slope), 0), 1);

-- A list that is ordered by nearness, with its first three entries thrice and the next three twice.
create or replace macro nearest_repeated(nearest) as nearest[:3] || nearest[:6] || nearest;

-- Each run's wall time per update over its last `lines` rows of `steps`, pauses included.
create or replace macro recent_paces(steps, lines) as table
select run_id, round(sum(latest.seconds), 6) / sum(latest.updates) as seconds_per_update
from (
    select
        run_id,
        unnest(max_by(
            {'seconds': seconds, 'updates': updates}, place_in_run(attempt, step), least(greatest(lines, 1), 100000)
        )) as latest
    from query_table(steps)
    where positive(seconds) is not null and updates > 0 and pause is distinct from 'start'
    group by run_id
)
group by run_id;
