"""The public logs and planted runs, against a count that shares no code with the readers."""

import csv
import json
import math
import re

import pytest

from tests.ingested import public_archive

LOOKS_LIKE_PROGRESS = re.compile(
    r"Up\. \d+ : Sen\.|Step +\d+ ?(/ *\d+)?;|Step = \d|Epoch +\d+(,| ; Iter)|loss = .*, step ="
)
PRINTED = re.compile(r"(Cost |Loss = |:loss = |ppl: *|Perplexity )(-?[\w.+-]+)")


@pytest.fixture(scope="module")
def archive(shared, tmp_path_factory):
    return public_archive(shared, tmp_path_factory)


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def text_of(path):
    if path.suffix != ".ipynb":
        return path.read_bytes().decode("latin-1")
    outputs = [output for cell in json.loads(path.read_bytes())["cells"] for output in cell.get("outputs", [])]
    return "".join("".join(output["text"]).removesuffix("\n") + "\n" for output in outputs if output.get("text"))


def test_every_progress_line_is_a_step_with_its_printed_value(shared, archive):
    stored = {(path, line): loss for path, line, loss in archive.rows("select path, line, loss from steps")}
    listed = [shared / "logs" / row["file"] for row in table(shared / "logs/SOURCES.tsv") if row["kind"] == "train"]
    seen, missing = set(), {}
    for path in [*listed, *shared.glob("planted/*/train.log")]:
        for number, line in enumerate(text_of(path).split("\n"), 1):
            if not (found := LOOKS_LIKE_PROGRESS.search(line)) or "tfevents" in path.name:
                continue
            message, loss = line[found.start() :].strip(), stored.get((str(path), number))
            if loss is None:
                missing[message] = f"{path}:{number}"
                continue
            seen.add(message)
            label, printed = PRINTED.search(line).groups()
            if label.startswith(("ppl", "Perplexity")):
                assert loss > 99 or math.exp(loss) == pytest.approx(float(printed), rel=0.006, abs=0.06, nan_ok=True), (
                    line
                )
            else:
                assert loss == float(printed) or loss == pytest.approx(float(printed), nan_ok=True), line
    assert len(seen) > 150_000
    unread = archive.column("select sum(unread_progress_lines) from files")[0]
    assert len([place for message, place in missing.items() if message not in seen]) == unread <= 2


def test_no_look_alike_is_a_run(shared, archive):
    others = {
        str(shared / "logs" / row["file"]) for row in table(shared / "logs/SOURCES.tsv") if row["kind"] == "other"
    }
    assert others and not others & set(archive.column("select path from attempts"))
    assert archive.column("select path from files where status = 'failed'") == []


def test_runs_across_files_are_one_run(shared, archive):
    events = [row for row in table(shared / "logs/EVENTS.tsv") if "across files" in row["event"]]
    assert events
    for event in events:
        attempts = archive.column(
            "select attempt from steps where path = ? limit 1", str(shared / "logs" / event["file"])
        )
        assert attempts[0] > 1, event["file"]


def test_each_planted_folder_is_one_run(shared, archive):
    planted = {row["run"] for row in table(shared / "planted/TRUTH.tsv")}
    assert sorted(
        archive.column("select name from runs where starts_with(path, ?)", str(shared / "planted"))
    ) == sorted(planted)
