-- NaN is greater than every number in DuckDB and poisons averages, so statistics take finite(x).
create or replace macro finite(x) as if(isfinite(x), x, null);

create or replace macro positive(x) as if(x > 0 and isfinite(x), x, null);

create or replace macro seconds_between(earlier, later) as (epoch_us(later) - epoch_us(earlier)) / 1e6;
