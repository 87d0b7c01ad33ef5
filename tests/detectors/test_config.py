import losswatch
from tests import ROOT


def test_a_rule_that_a_later_attempt_mended_gives_no_advice():
    found = losswatch.scan([ROOT / "examples" / "onmttf-25"]).sql("from findings where kind = 'config'")
    ((severity, summary, advice),) = found.select("severity, summary, advice").fetchall()
    assert (severity, advice) == ("info", None)
    assert summary.endswith("A later attempt mended this.")
