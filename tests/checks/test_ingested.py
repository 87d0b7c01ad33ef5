"""The rules that read a file's keys and layout apply to the configs of ingested runs too."""

from tests import ROOT
from tests.ingested import Ingested

EXAMPLE = ROOT / "examples" / "onmtpy-34"


def test_a_runs_config_is_judged_and_what_its_log_refutes_is_left_out(tmp_path):
    config = (EXAMPLE / "config.yml").read_text()
    lines = config.count("\n")
    # The trainer would have crashed on these heads, so its command line must have set others.
    slips = config.replace("heads: 2", "heads: 5") + "seed: 4\nkeep_checkpiont: 3\nspare: &spare {colour: blue}\n"
    tables = Ingested(tmp_path, {"run/config.yml": slips, "run/train.log": (EXAMPLE / "train.log").read_bytes()})
    found = tables.rows("select metric, line from findings where kind = 'config' and severity != 'info' order by line")
    assert found == [("seed", 10), ("keep_checkpiont", lines + 2)]
    assert tables.column("select key from config where starts_with(key, '<')") == []
