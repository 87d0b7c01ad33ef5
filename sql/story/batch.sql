-- The arithmetic behind the run's nominal batch.
select batch_in_words(factors, batch_spans_devices, words) as arithmetic
from (select toolkit, run_settings as factors from run_settings)
left join toolkits using (toolkit)
left join wording using (toolkit)
