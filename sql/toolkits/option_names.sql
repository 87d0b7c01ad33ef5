-- One row per toolkit and setting, with the toolkit's own name for the option, for advice.
-- key: toolkit, setting
-- materialized: view
select toolkit, setting, key
from option_keys
where preference = 0
