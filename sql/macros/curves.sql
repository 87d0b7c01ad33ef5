-- The fixed constants of the statistics in sql/detect/statistics/. Those that a user may tune are in
-- conf/thresholds.yaml, and docs/loss-shift.md gives the formulas that use them.

-- Progress lines in one row of curve_blocks.
create or replace macro block_lines() as 5;

-- The most rows that a run has in loss_levels, and the fewest progress lines from which they are made of blocks.
create or replace macro max_levels() as 100;

create or replace macro min_lines_for_levels() as 40;

-- A screen lets through a jump of this share of the least size, since block means understate it.
create or replace macro screen_share() as 0.8;

-- The lines next to a tested step are this fraction of a window: 5 of 30 progress lines, or 1 of 4 validations.
create or replace macro lines_next_to_step(width) as 1 + width // 7;

-- The start of a window is a second try at significance, so its z is multiplied by this.
create or replace macro second_try_weight() as 0.8;

-- A fall where nothing changed is a step, and not a bend, if this share of it is there at the window's start.
create or replace macro sudden_share() as 0.7;

-- A fall in validation loss flattens, so only this share of its mean pace so far is expected to go on.
create or replace macro drift_share() as 0.75;

-- One switch adds at most this z to the pooled evidence, so that it cannot carry the others.
create or replace macro max_pooled_z() as 4;

-- The most bins in which a swing is looked for at one scale, and the fewest pairs that make a correlation.
create or replace macro max_swing_bins() as 200;

create or replace macro min_swing_pairs() as 16;
