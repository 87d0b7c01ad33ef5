import math
import re
import struct
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from losswatch.errors import UnreadableFileError
from losswatch.read.tensorboard import is_event_file, read_events
from tests.synthetic.events import event, field, opening, record, scalars, simple, summary, tensor

NOON = 1_700_049_600.25


def py_report(step, loss=4.0, prefix="progress", **more):
    values = {"xent": loss, "ppl": 64, "accuracy": 25, "tgtper": 9000, "lr": 0.5, **more}
    return scalars(NOON, step, {f"{prefix}/{name}": value for name, value in values.items()})


def read(data, name, *columns, folder="run"):
    rows = read_events(data, 7, folder)
    return [tuple(row.values()) for row in rows[name].select(columns).to_pylist()] if name in rows else []


PY = opening() + py_report(50) + py_report(100, 3.5) + py_report(100, 9, "train")
PY += py_report(100, 3.25, "valid", BLEU=21.5, patience=4) + py_report(150, 3.0)


def test_opennmt_py():
    assert read(PY, "progress", "line", "step", "loss", "accuracy", "tgt_tok_s", "lr", "src_tok_s") == [
        (2, 50, 4.0, 25, 9000, 0.5, None),
        (7, 100, 3.5, 25, 9000, 0.5, None),
        (24, 150, 3.0, 25, 9000, 0.5, None),
    ]
    assert read(PY, "scores", "line", "step", "metric", "value", "after_step") == [
        (17, 100, "loss", 3.25, 100),
        (18, 100, "perplexity", 64, 100),
        (19, 100, "accuracy", 25, 100),
        (22, 100, "bleu", 21.5, 100),
    ]
    noon = datetime(2023, 11, 15, 12, 0, 0, 250_000)
    assert set(read(PY, "progress", "source", "toolkit", "logged_at")) == {(7, "opennmt-py", noon)}


def test_eole():
    data = opening() + py_report(50, attention_entropy=2) + py_report(50, 3, "valid", attention_entropy=2)
    assert read(data, "scores", "toolkit", "metric") == [("eole", "loss"), ("eole", "perplexity"), ("eole", "accuracy")]


def old_py(validations, reports=7):
    """OpenNMT-py before 1.0: `validations` maps a report's number to the step of the validation after it."""
    return opening() + b"".join(
        py_report(n) + (py_report(validations[n], 3, "valid") if n in validations else b"") for n in range(reports)
    )


@pytest.mark.parametrize(
    ("validations", "steps"),
    [
        ({2: 150, 5: 300}, list(range(50, 351, 50))),
        ({0: 5000, 5: 5500}, list(range(5000, 5601, 100))),
        ({2: 150}, []),
        ({1: 120, 3: 240, 6: 360}, []),
    ],
)
def test_a_report_counter_is_never_taken_for_the_step(validations, steps):
    assert read(old_py(validations), "progress", "step") == [(step,) for step in steps]
    assert {step for (step,) in read(old_py(validations), "scores", "step")} == set(validations.values())


@pytest.mark.parametrize("validations", [{}, {2: 1, 5: 2}], ids=["no validation", "by epoch"])
def test_a_file_without_any_step_says_so(validations):
    with pytest.raises(UnreadableFileError, match="text log"):
        read_events(old_py(validations), 7, "run")


def test_opennmt_tf_2():
    data = opening() + scalars(NOON, 0, {"gradients/global_norm": 9}, tensor)
    for step in (100, 200):
        rates = {"steps_per_sec": 2, "words_per_sec/source": step + 1, "words_per_sec/target": step + 2}
        data += scalars(NOON, step, rates | {"loss": 400 / step, "optim/learning_rate": 0.25}, tensor)
        data += scalars(NOON, step, {"gradients/global_norm": 1.5}, tensor) if step == 100 else b""
    assert read(
        data, "progress", "step", "loss", "lr", "src_tok_s", "tgt_tok_s", "updates_per_second", "grad_norm"
    ) == [
        (100, 4, 0.25, 101, 102, 2, 1.5),
        (200, 2, 0.25, 201, 202, 2, None),
    ]
    data = opening() + scalars(NOON, 5000, {"metrics/loss": 2, "metrics/chrf++": 40}, tensor)
    assert read(data, "scores", "toolkit", "step", "metric", "value", folder="eval") == [
        ("opennmt-tf", 5000, "loss", 2),
        ("opennmt-tf", 5000, "chrf++", 40),
    ]


@pytest.mark.parametrize("graph_bytes", [100, 2**17, 2**20 + 5])
def test_opennmt_tf_1(graph_bytes):
    graph = opening() + event(NOON, 0, field(4, b"transformer/encoder/w_embs" + bytes(graph_bytes)))
    data = graph + summary(NOON, 101, {"optim/learning_rate": 0.5, "loss": 6, "optim/global_norm/gradient_norm": 3})
    data += scalars(NOON, 101, {"global_step/sec": 2, "words_per_sec/labels:0": 5300})
    assert read(data, "progress", "line", "step", "loss", "lr", "grad_norm", "tgt_tok_s") == [(3, 101, 6, 0.5, 3, 5300)]
    data = graph + summary(NOON, 1856, {"loss": 5.5})
    assert read(data, "scores", "step", "metric", "value", folder="eval") == [(1856, "loss", 5.5)]
    data += summary(NOON, 1856, {"external_evaluation/BLEU": 24.5})
    assert read(data, "scores", "metric", "value", folder="eval") == [("loss", 5.5), ("bleu", 24.5)]


@pytest.mark.parametrize("folder", ["eval", "train"])
@pytest.mark.parametrize("tags", [[], ["loss", "global_step/sec"], ["train/loss", "valid/ppl", "epoch_loss"]])
def test_other_programs_give_no_rows(tags, folder):
    assert read_events(opening() + scalars(NOON, 10, dict.fromkeys(tags, 1.0)), 7, folder) == {}


def test_only_single_numbers_are_scalars():
    stored = {
        "loss": field(8, b"\x08\x02" + field(4, struct.pack("<d", 0.1))),
        "packed": field(8, b"\x08\x01" + field(5, struct.pack("<f", 2.5))),
        "vector": field(8, b"\x08\x01" + field(4, bytes(8))),
        "integer": field(8, b"\x08\x03" + field(4, bytes(4))),
        "histogram": field(5, bytes(900)),
    }
    data = opening() + scalars(NOON, 1, {f"metrics/{name}": value for name, value in stored.items()}, bytes)
    assert read(data, "scores", "metric", "value", folder="eval") == [("loss", 0.1), ("packed", 2.5)]


def test_recognised_by_content():
    assert is_event_file(PY[:64])
    example = record(field(1, b"a training example"))
    assert not any(map(is_event_file, [b"", PY[:12], example, b"twelve bytes\tand a tab", bytes(12) + b"\x09"]))


def test_a_file_of_many_megabytes():
    data = opening() + py_report(50) * 9000
    assert read(data, "progress", "line", "lr") == [(2 + 5 * n, 0.5) for n in range(9000)]


def test_a_tail_of_zeros_is_dropped_and_a_hole_is_reported():
    assert read_events(PY + bytes(4096), 7, "run") == read_events(PY, 7, "run")
    with pytest.raises(UnreadableFileError, match="damaged at record 29"):
        read_events(PY + bytes(4096) + py_report(200), 7, "run")


def numbers(data):
    progress = read(data, "progress", "line", "logged_at", "step", "loss", "accuracy", "tgt_tok_s", "lr")
    cells = {(*row[:3], i, value) for row in progress for i, value in enumerate(row[3:]) if value is not None}
    return cells | set(read(data, "scores", "line", "logged_at", "step", "metric", "value"))


@given(st.integers(0, len(PY)))
def test_a_truncated_file_keeps_its_whole_records(size):
    assert numbers(PY) >= numbers(PY[:size])
    assert numbers(PY + PY[len(opening()) :][: size % 45]) == numbers(PY)


@given(st.integers(0, len(PY) - 1), st.binary(min_size=1, max_size=40))
def test_damage_never_gives_a_wrong_number(at, noise):
    try:
        assert numbers(PY[:at] + noise + PY[at + len(noise) :]) <= numbers(PY)
    except UnreadableFileError as error:
        assert "damaged at record" in str(error)


@given(st.binary(min_size=1, max_size=60))
def test_a_sound_record_of_anything_else_changes_nothing(content):
    others = record(content) + event(NOON, 1, field(5, content)) + event(NOON, 1, field(5, field(1, content)))
    assert numbers(PY + others) == numbers(PY)


@given(st.lists(st.tuples(st.integers(1, 2**62), st.floats(width=32)), min_size=1), st.sampled_from([simple, tensor]))
def test_any_step_and_value_come_back(points, store):
    data = b"".join(scalars(NOON, step, {"progress/xent": loss, "progress/tgtper": 1}, store) for step, loss in points)
    assert repr(read(opening() + data, "progress", "step", "loss")) == repr(points)


@pytest.mark.parametrize(
    ("run", "pattern", "loss"),
    [
        ("onmtpy-34", r"Step +(\d+)/.*? ppl: +([\d.]+)", math.log),
        ("onmttf-52", r"Step = (\d+) .* Loss = ([\d.]+)", float),
    ],
)
def test_real_event_files_agree_with_their_text_logs(shared, run, pattern, loss):
    folder = shared / "planted" / run
    printed = {int(step): loss(float(text)) for step, text in re.findall(pattern, (folder / "train.log").read_text())}
    found = []
    for path in folder.rglob("*tfevents*"):
        assert is_event_file(path.read_bytes())
        found += read(path.read_bytes(), "progress", "step", "loss", folder=path.parent.name)
    assert dict(found) == pytest.approx(printed, abs=0.006)
