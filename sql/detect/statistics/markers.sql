-- One row per event that is no save. Saves are most of `events`, so the models that do not read them read this.
-- key: run_id, attempt, path, line, kind
select * from events where kind != 'save'
