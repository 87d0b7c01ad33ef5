from losswatch.sqlfiles import SqlFile


def test_words_in_comments_and_strings_are_no_inputs():
    text = """-- It's made from runs.
    with own as (select 'it''s 4 from steps -- 100' as words from settings)  -- Not from events.
    select * from own join config using (run_id)"""
    assert SqlFile("model", text, "model.sql").inputs == ["settings", "config"]
