import math
import re
import statistics
from pathlib import Path

import pytest

from losswatch.read.tensorboard import read_events
from tests.synthetic import TOOLKITS, Jump, Restart, Spec, generate, grow_log, write_archive, write_log
from tests.synthetic.events import event_files

LOSS = re.compile(r"(?:Cost|; Loss =|tensorflow:loss =) ([\d.]+)|(?:; ppl:|; Perplexity) +([\d.]+)")


def eventful(toolkit, **more):
    return Spec(toolkit, lines=43, restarts=(Restart(2500, rollback=500, batch=0.25),), jump=Jump(3000, 2), **more)


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_the_text_shows_the_true_values(toolkit):
    run = generate(eventful(toolkit))
    printed = [float(loss) if loss else math.log(float(ppl)) for loss, ppl in LOSS.findall(run.text)]
    assert printed == pytest.approx(run.steps["loss"], abs=0.006)
    assert run.steps["step"].tolist() == [*range(100, 2501, 100), *range(2100, 4301, 100)]
    assert run.steps["step"][run.steps["superseded"]].tolist() == [*range(2100, 2501, 100)]
    assert run.steps["tokens_per_update"][-1] / run.steps["tokens_per_update"][0] == pytest.approx(0.25, rel=0.03)
    assert run.steps["loss"][35] / run.steps["loss"][34] == pytest.approx(2, rel=0.2)
    assert {score[:2] for score in run.validations} == {(1, 1000), (1, 2000), (2, 3000), (2, 4000)}
    assert run.text == generate(eventful(toolkit)).text != generate(eventful(toolkit, seed=1)).text


@pytest.mark.parametrize("ending", ["finished", "killed", "out_of_memory"])
@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_grown_log_is_the_log_of_the_longer_run(tmp_path, toolkit, ending):
    path, spec = tmp_path / "train.log", eventful(toolkit, ending=ending)
    write_log(path, spec)
    longer = generate(grow_log(path, grow_log(path, spec, 5), 12))
    assert path.read_text() == longer.text
    assert longer.steps["step"][-1] == 6000


def test_archive(tmp_path):
    specs = write_archive(tmp_path / "a", files=100)
    assert set(specs) == set(tmp_path.rglob("*.log"))
    assert len({spec.model for spec in specs.values()}) == 100
    assert 45_000 < statistics.median(path.stat().st_size for path in specs) < 100_000
    sizes = [path.stat().st_size for path in write_archive(tmp_path / "b", total_bytes=10**6, toolkits=["eole"])]
    assert sum(sizes[:-1]) < 10**6 <= sum(sizes)


@pytest.mark.parametrize("toolkit", ["opennmt-py", "eole", "opennmt-tf"])
def test_event_files_hold_the_true_values(toolkit):
    run = generate(eventful(toolkit))
    read = [read_events(data, 1, Path(name).parent.name) for name, data in event_files(run).items()]
    progress, scores = (
        [row for r in read if name in r for row in r[name].to_pylist()] for name in ("progress", "scores")
    )
    assert {row["toolkit"] for row in progress} == {toolkit}
    assert [row["logged_at"] for row in progress] == run.steps["logged_at"].tolist()
    assert [row["loss"] for row in progress] == pytest.approx(run.steps["loss"])
    assert [row["value"] for row in scores] == pytest.approx([value for *_, value in run.validations])


def test_a_busy_archive_has_the_restarts_and_saves_of_real_trees(tmp_path):
    specs = write_archive(tmp_path, files=60, toolkits=["marian"], busy=True)
    text = "".join(path.read_text() for path in specs)
    assert 2.5 < text.count("Training started") / len(specs) < 4.5
    assert 1 < text.count("Saving model") / text.count(" : Cost ") < 2
    assert len(list(tmp_path.rglob("valid.log"))) > 50
