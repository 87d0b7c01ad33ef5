create or replace macro update_in_words(size, unit) as counted(size, rtrim(unit, 's')) || ' an update';

-- The arithmetic behind the nominal batch of `s`, a row of settings, with no full stop. NULL if a factor is unknown.
-- `spans_devices` is the trait batch_spans_devices of its toolkit, and `words` is the toolkit's wording.
create or replace macro batch_in_words(s, spans_devices, words) as format(
    case
        when s.batch_fitted and s.sync_mode = 'asynchronous' then '{0} x {1}, from each of {2} alone'
        when s.batch_fitted then '{0} x {1} x {2}'
        when s.sync_mode = 'asynchronous' then '{0} x {1} = {3}, from each of {2} alone'
        when spans_devices then '{3}, split over {2} x {1}'
        when s.batch_size::double * s.accumulation * s.devices > s.nominal_batch then '{0} x {1} = {3}, shared by {2}'
        else '{0} x {1} x {2} = {3}'
    end,
    if(
        s.batch_fitted,
        coalesce(words['fitted_batch'], 'What fits in memory'), counted(s.batch_size, rtrim(s.batch_unit, 's'))
    ),
    s.accumulation || ' ' || coalesce(words['accumulated'], 'accumulated'),
    counted(s.devices, 'device'),
    if(s.batch_fitted, '', update_in_words(s.nominal_batch, s.batch_unit))
);
