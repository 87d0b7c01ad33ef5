-- The sections of raw rows that make up the runs being modelled.
-- key: source, section, process
select
    pieces.* exclude (sections),
    unnest(sections) as section
from pieces
semi join batch using (run_id)
