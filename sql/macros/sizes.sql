-- Losses are compared on a log scale. The offset keeps the rounding of a loss near 0 from looking like a jump.
create or replace macro log_loss(loss) as ln(positive(loss + 0.1));

create or replace macro plain_loss(log_loss) as
    if(log_loss is null, null, greatest(round(exp(log_loss) - 0.1, 12), 0));

-- The mean without the highest and the lowest value: nearly as robust as a median of five, and much cheaper.
create or replace macro trimmed_mean(x) as if(count(x) > 2, (sum(x) - min(x) - max(x)) / (count(x) - 2), avg(x));

-- How far x lies outside the range between a and b, with its sign.
create or replace macro beyond(x, a, b) as x - least(greatest(x, least(a, b)), greatest(a, b));

create or replace macro figure(x) as format(if(abs(x) between 999.5 and 1e9, '{:,.0f}', '{:.3g}'), x::double);

create or replace macro loss_figure(log_loss) as figure(plain_loss(log_loss));

create or replace macro percent(share) as
    format(if(abs(share) < 0.095, '{:.1f}%', '{:,.0f}%'), abs(100 * share::double));

-- The size of a move: 12%, or 3.5-fold.
create or replace macro relative(before, after) as case
    when after >= 3 * positive(before) then format('{:.3g}-fold', (after / before)::double)
    else coalesce(percent(after / positive(before) - 1), 'sharply')
end;

create or replace macro duration(seconds) as case
    when seconds < 120 then format('{:.0f} s', seconds::double)
    when seconds < 5400 then format('{:.0f} min', seconds / 60)
    else format('{:,.1f} h', seconds / 3600)
end;

-- step 500, or steps 500, 900, 1300, 1700 and 3 more.
create or replace macro step_list(steps) as concat(
    if(len(steps) = 1, 'step ', 'steps '),
    array_to_string(steps[:4], ', '),
    if(len(steps) > 4, format(' and {} more', len(steps) - 4), '')
);

create or replace macro shortened(text, width) as if(length(text) > width, text[:width - 3] || '...', text);

-- Whether the seconds lost to an incident deserve a warning.
create or replace macro costly(lost, total) as
    lost >= getvariable('stall.min_seconds')
    and lost >= least(getvariable('lost_time.warning_share') * total, 3600 * getvariable('lost_time.warning_hours'));
