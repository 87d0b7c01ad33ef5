-- One row per run in `plateaus` whose lack of gains no other finding tells of.
-- key: run_id
-- needs: plateaus
-- columns: run_id run_key
select plateaus.*
from plateaus
anti join divergences using (run_id)
anti join overfits using (run_id)
anti join useless_models using (run_id)
-- Gains that end with a jump at a change are that shift's.
anti join (select run_id, step from loss_moves where moved and expected and size > 0 and curve = 'validation') as shifts
    on plateaus.run_id = shifts.run_id and shifts.step between gained_step and next_step - 1
anti join (select run_id from learning where guessing) using (run_id)
