from losswatch.sqlfiles import SqlFile, macros, macros_among


def test_words_in_comments_and_strings_are_no_inputs():
    text = """-- It's made from runs.
    with own as (select 'it''s 4 from steps -- 100' as words from settings)  -- Not from events.
    select * from own join config using (run_id)"""
    assert SqlFile("model", text, "model.sql").inputs == ["settings", "config"]


def test_a_macro_comes_with_those_that_it_calls_and_after_them():
    for name, macro in macros().items():
        needed = [one.name for one in macros_among([name])]
        assert needed[-1] == name and macro.words & macros().keys() <= set(needed)
