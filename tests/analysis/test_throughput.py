from tests.analysis.given import Given


def test_a_run_that_saves_at_every_report_has_a_speed():
    given = Given().run("always").run("sometimes")
    given.steps("always", 5, tgt_tok_s=900.0, pause="save").steps(
        "always", 1, start=500, tgt_tok_s=1.0, pause="validation"
    )
    given.steps("sometimes", 2, tgt_tok_s=1000.0).steps("sometimes", 5, start=200, tgt_tok_s=900.0, pause="save")
    speeds = given.connection.execute("select tgt_tok_s from throughput order by run_id").fetchall()
    assert speeds == [(900,), (1000,)]
