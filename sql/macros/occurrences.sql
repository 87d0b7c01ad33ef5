-- Whether an alert or an acknowledgement is about a finding's present occurrence. `sighting` is a row of sightings.
-- Rows of format 1 name no occurrence, and are about the one that was present when they were written. That
-- is still so if the finding was gone and is back with no change in its logs, as after one ingest without the config.
create or replace macro is_current(occurrence_id, written_at, sighting) as
    sighting.occurrence_id is null or coalesce(
        occurrence_id = sighting.occurrence_id,
        written_at >= sighting.news_at or (sighting.news = 'found' and sighting.backlog is true)
    );
