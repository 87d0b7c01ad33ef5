-- The progress lines of the probed launches that open some launch, or up to which some launch's checksum agrees.
-- key: none
-- needs: probed_launches
-- columns: launch bigint, line_hash ubigint, checksum ubigint
with lines as (
    select
        launch,
        progress_hash(step, loss, logged_at, tgt_tok_s) as line_hash,
        bit_xor(line_hash) over (partition by launch order by line) as checksum
    from raw_progress
    inner join (select launch, source, unnest(sections) as section from probed_launches) using (source, section)
)

select launch, line_hash, checksum
from lines
where line_hash in (select opening from located_launches) or checksum in (select checksum from located_launches)
