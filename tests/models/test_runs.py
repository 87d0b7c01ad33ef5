"""How files become runs and attempts. Each case is a folder of one archive."""

import re
from datetime import datetime, timedelta

import pytest

from tests.ingested import WRITTEN, Ingested
from tests.synthetic import Restart, Spec, generate
from tests.synthetic.events import event_files

TIME_LIMIT = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2023-05-18T21:18:32 DUE TO TIME LIMIT ***\n"
SIGNAL = "[2023-12-31 00:00:00] Training interrupted (via signal).\n"
TRACEBACK = 'Traceback (most recent call last):\n  File "score.py", line 1, in <module>\nValueError: no\n'
TOOLKITS = ["marian", "opennmt-py", "opennmt-tf"]
_seeds = iter(range(1000))


def log(toolkit="marian", **spec):
    return generate(Spec(toolkit, spec.pop("seed", None) or next(_seeds), lines=spec.pop("lines", 40), **spec))


def attempts_of(text):
    starts = [
        match.start()
        for match in re.finditer(r"^.*(\[marian\] Marian v|Parsed \d+ corpora|Using OpenNMT-tf v)", text, re.M)
    ]
    return [text[start:end] for start, end in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]


def cut(text, *steps):
    """The text in pieces, each ending with the progress line of a step."""
    ends = [re.search(rf"(Up\. |Step (= )?){step}[ /].*\n", text).end() for step in steps]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


def grep(text, pattern):
    return "".join(line for line in text.splitlines(keepends=True) if re.search(pattern, line))


def files_of_toolkit(toolkit):
    jobs = attempts_of(log(toolkit, restarts=(Restart(1500, 500), Restart(3000))).text)
    newest, middle, oldest = reversed(cut(log(toolkit).text, 1200, 2700))
    copied, tailed, doubled = log(toolkit).text, log(toolkit).text, log(toolkit).text
    return {
        **{f"jobs-{toolkit}/slurm-{9 + number}.out": text for number, text in enumerate(jobs)},
        f"rotated-{toolkit}/train.log": newest,
        f"rotated-{toolkit}/train.log.1": middle,
        f"rotated-{toolkit}/train.log.2": oldest,
        f"copied-{toolkit}/a/train.log": copied,
        f"copied-{toolkit}/b/train.log": copied,
        f"copied-{toolkit}/c/early.log": cut(copied, 1700)[0],
        f"tailed-{toolkit}/head.log": cut(tailed, 2500)[0],
        f"tailed-{toolkit}/tail.log": cut(tailed, 1500)[1],
        f"doubled-{toolkit}/train.log": re.sub(
            r"^.*(Up\. |Step |alidation|result).*\n", r"\g<0>\g<0>", doubled, flags=re.M
        ),
        f"appended-{toolkit}/train.log": log(toolkit, seed=500, start=datetime(2023, 1, 1)).text
        + log(toolkit, seed=500, start=datetime(2023, 1, 9), lines=20).text,
    }


def other_files():
    pair, windows, boarded = log(restarts=(Restart(2500, 1500),)).text, log().text, log("opennmt-py")
    first, second = attempts_of(log(restarts=(Restart(2000),)).text)
    same_start = log().text
    ahead = log(seed=600, lines=60, ending="killed").text
    behind = attempts_of(log(seed=600, lines=50, restarts=(Restart(3000, 1000, batch=2),), ending="killed").text)[1]
    before, rest = cut(ahead, 3000)
    header, _, _ = behind.partition(grep(behind, r"Up\. 2100 "))
    both = zip(grep(rest, " Sen").splitlines(True), grep(behind, " Sen").splitlines(True), strict=True)
    scripted = cut(log().text, 2000)
    decoder = "[2023-01-01 00:00:00] [marian] Marian v1.12.0 a\n[2023-01-01 00:00:00] [config] models:\n"
    return {
        "pair/train.log": pair,
        "pair/valid.log": grep(pair, r"\[valid\]"),
        "windows/train.log": grep(windows, r"^(?!.*\[valid\])"),
        "windows/valid.log": grep(windows, r"\[valid\]"),
        "lone/valid.log": grep(log().text, r"\[valid\]"),
        "boarded/train.log": cut(boarded.text, 3000)[0],
        **{f"boarded/{name}": data for name, data in event_files(boarded).items()},
        **{
            f"board-only/{name}": data
            for name, data in event_files(log("opennmt-tf", restarts=(Restart(2000),))).items()
        },
        "far/a/train.log": first,
        "far/b/train.log": second,
        "same-start/a.log": same_start,
        "same-start/b.log": re.sub(r"(Up\. 2000 .*Cost )\d", r"\g<1>9", same_start),
        "interleaved/train.log": before + header + "".join(one + other for one, other in both),
        "scripted/train.log": scripted[0] + decoder + TRACEBACK + scripted[1],
        "verdict/job-7.out": log("opennmt-py", ending="killed").text,
        "verdict/job-7.err": TIME_LIMIT,
        "stderr/train.log": (stopped := log(ending="killed").text) + SIGNAL,
        "stderr/slurm-7.out": stopped + TRACEBACK + TIME_LIMIT + SIGNAL,
        "silent/train.log": log(ending="killed").text,
        "raised/train.log": log("opennmt-py", ending="killed").text + TRACEBACK,
        **{f"memory-{toolkit}/train.log": log(toolkit, ending="out_of_memory").text for toolkit in TOOLKITS},
        "retried/train.log": (retried := log().text).partition("Training started")[0].replace("2023", "2022")
        + "\n"
        + retried,
    }


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    files = other_files()
    for toolkit in TOOLKITS:
        files |= files_of_toolkit(toolkit)
    return Ingested(tmp_path_factory.mktemp("runs"), files)


def steps(archive, folder):
    return [step for (step,) in archive.under(folder, "step", "(from steps where not superseded)")]


WHOLE = list(range(100, 4001, 100))


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_resume_in_another_file_is_the_same_run(archive, toolkit):
    folder = f"jobs-{toolkit}"
    assert archive.under(folder, "attempt, resumed_from, last_step", "attempts") == [
        (1, None, 1500),
        (2, 1000, 3000),
        (3, 3000, 4000),
    ]
    assert steps(archive, folder) == WHOLE
    assert archive.under(folder, "count(*) filter (superseded)", "steps") == [(5,)]


@pytest.mark.parametrize("toolkit", TOOLKITS)
@pytest.mark.parametrize("case", ["rotated", "copied", "tailed", "doubled"])
def test_one_process_is_one_attempt(archive, case, toolkit):
    folder = f"{case}-{toolkit}"
    assert archive.under(folder, "status, attempts", "runs") == [("finished", 1)]
    assert archive.under(folder, "step", "steps") == [(step,) for step in WHOLE]
    assert archive.under(folder, "count(*), count(distinct (step, metric))", "validations") in (
        [(n, n)] for n in (8, 12)
    )
    assert archive.under(folder, "count(tokens_per_update)", "steps")[0][0] >= 39


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_a_fresh_start_is_a_new_run(archive, toolkit):
    folder = f"appended-{toolkit}"
    assert archive.under(folder, "name, last_step", "runs") == [(f"{folder}#1", 4000), (f"{folder}#2", 2000)]
    assert archive.under(folder, "overwrites_step", "attempts", "line") == [(None,), (4000,)]


def test_a_relative_model_path_joins_nothing_across_folders(archive):
    assert archive.under("far", "first_step", "runs") == [(100,), (2100,)]


def test_logs_that_only_begin_alike_stay_apart(archive):
    assert archive.under("same-start", "count(distinct run_id), count(*)", "steps") == [(2, 80)]


@pytest.mark.parametrize(("folder", "count"), [("pair", 5), ("windows", 4), ("lone", 4)])
def test_validation_logs(archive, folder, count):
    assert archive.under(folder, "count(*)", "runs") == [(1,)]
    assert archive.under(folder, "count(*) filter (metric = 'loss')", "validations") == [(count,)]


def test_tensorboard_fills_in_and_never_doubles(archive):
    assert steps(archive, "boarded") == WHOLE
    assert archive.under("boarded", "count(*) filter (path like '%tfevents%')", "steps") == [(10,)]
    assert archive.under("boarded", "step", "(from validations where metric = 'perplexity')") == [
        (n,) for n in range(1000, 4001, 1000)
    ]


def test_tensorboard_alone(archive):
    assert archive.under("board-only", "attempts, last_step", "runs") == [(2, 4000)]
    assert archive.under("board-only", "count(distinct step)", "validations") == [(4,)]


def test_two_jobs_in_one_file_are_kept_apart(archive):
    expected = [(1, 100, 6000, None), (2, 2100, 5000, 1)]
    assert archive.under("interleaved", "attempt, first_step, last_step, overlaps_attempt", "attempts") == expected
    assert archive.under("interleaved", "distinct updates", "(from steps where updates is not null)") == [(100,)]


def test_a_validation_script_starts_and_ends_nothing(archive):
    assert archive.under("scripted", "status, attempts", "runs") == [("finished", 1)]


def test_a_start_with_no_progress_is_kept(archive):
    assert archive.under("retried", "attempt, last_step", "attempts") == [(1, None), (2, 4000)]


@pytest.mark.parametrize(
    ("folder", "status", "ended_by"),
    [
        ("verdict", "killed", "time_limit"),
        ("stderr", "killed", "time_limit"),
        ("silent", "killed", None),
        ("raised", "crashed", "error"),
        *((f"memory-{toolkit}", "crashed", "out_of_memory") for toolkit in TOOLKITS),
    ],
)
def test_endings(archive, folder, status, ended_by):
    assert archive.under(folder, "status", "runs") == [(status,)]
    assert archive.under(folder, "ended_by", "attempts") == [(ended_by,)]


def test_names_are_short_and_unique(archive):
    names = archive.column("select name from runs")
    assert len(set(names)) == len(names)
    assert {"pair", "silent", "job-7", "far/a", "same-start/a"} <= set(names)


def test_a_run_goes_quiet_with_no_change_to_its_file(tmp_path):
    text = log(ending="killed", start=WRITTEN.replace(tzinfo=None) - timedelta(hours=2)).text
    archive = Ingested(tmp_path, {"train.log": text}, now=WRITTEN)
    assert archive.column("select status from runs") == ["running"]
    assert archive.night(now=WRITTEN + timedelta(hours=5)).runs_modelled == 0
    assert archive.rows("select status, kind from runs join findings using (run_id)") == [("running", "hang")]
    assert archive.night(now=WRITTEN + timedelta(hours=7)).files_read == 0
    assert archive.column("select status from runs") == ["killed"]
