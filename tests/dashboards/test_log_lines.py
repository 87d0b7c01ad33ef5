import gzip
from dataclasses import replace
from datetime import datetime

import pytest

from losswatch.dashboards.log_lines import NoLinesError, lines_around
from tests.synthetic import Spec, generate

FIRST = Spec(lines=30, start=datetime(2023, 3, 1))


def around(site, run_id, path, line=300, reach=1):
    return lines_around(site.data(), {"run_id": run_id, "path": str(path), "line": line}, reach)


def test_lines_are_shown_only_while_the_file_holds_what_was_ingested(empty_site):
    site, path = empty_site, empty_site.logs / "train.log"
    text = generate(FIRST).text + "[2023-03-02 10:00:00] upload --password hunter2\n"
    path.write_text(text)
    site.ingest()
    ((old,),) = site.rows("select run_id from runs")
    lines = text.splitlines()
    assert around(site, old, path, 1) == {1: lines[0], 2: lines[1]}
    assert "upload --password" in (last := around(site, old, path, len(lines))[len(lines)])
    assert "hunter2" not in last

    for same in (text.encode() + b"one more line\n", gzip.compress(text.encode())):
        path.write_bytes(same)
        assert around(site, old, path, 100)[100] == lines[99]
    for other in ("", text[:-20], text.replace("Cost", "cost", 1)):
        path.write_text(other)
        with pytest.raises(NoLinesError, match="overwritten or edited"):
            around(site, old, path)
    path.unlink()
    with pytest.raises(NoLinesError, match="no longer there"):
        around(site, old, path)

    rerun = generate(replace(FIRST, seed=1, start=datetime(2023, 6, 1))).text
    path.write_text(rerun)
    site.ingest()
    ((new,),) = site.rows("select run_id from runs where run_id != ?", old)
    assert around(site, new, path, 100)[100] == rerun.splitlines()[99]
    with pytest.raises(NoLinesError, match="overwritten or edited"):
        around(site, old, path)


def test_a_file_that_was_never_ingested_is_not_read(site, tmp_path):
    (tmp_path / "private.txt").write_text("for nobody\n")
    with pytest.raises(NoLinesError):
        around(site, site.run_id("calm"), tmp_path / "private.txt", 1)
