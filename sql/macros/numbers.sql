-- NaN is greater than every number in DuckDB and poisons averages, so statistics take finite(x).
create or replace macro finite(x) as if(isfinite(x), x, null);

-- From the least to the greatest finite double above 0. Each use of x is bound and computed anew.
create or replace macro positive(x) as if(x between 5e-324 and 1.7976931348623157e308, x, null);

create or replace macro seconds_between(earlier, later) as (epoch_us(later) - epoch_us(earlier)) / 1e6;
