"""What joins two logs, what keeps them apart, and what makes one a branch. Each case is a folder of one archive."""

import json
import random
import re
from datetime import datetime, timedelta

import pytest

from losswatch.read.stretches import Track
from tests.commands import call
from tests.ingested import Ingested
from tests.linking.jobs import Jobs, Model
from tests.synthetic import Jump, Spec, generate
from tests.synthetic.events import event_files

JOBS = Jobs(random.Random(0))


def job(model, hours, first, last, **options):
    start = datetime(2024, 3, 1) + timedelta(hours=hours)
    return "".join(text for _, text in JOBS.run(model, start, first, last, **options))


def marian(path="model/model", **options):
    return Model("marian", path, **options)


def opennmt(path="ck/model", **options):
    return Model("opennmt-py", path, **options)


def halves(text, step):
    end = text.index("\n", text.index(f"Step {step}/")) + 1
    return text[:end], text[end:]


def at_once(*jobs):
    """The one log of Marian jobs that each begin some seconds after a fixed time, at some step."""
    start = datetime(2024, 3, 1)
    runs = [JOBS.run(marian(), start + timedelta(seconds=seconds), first, last) for seconds, first, last in jobs]
    return "".join(text for _, text in sorted((line for run in runs for line in run), key=lambda line: line[0]))


def on_corpus(name, text):
    return text.replace("steps...\n", f"steps...\n[2024-03-01 00:00:00,000 INFO] Loading ParallelCorpus({name}, b)\n")


def valid(text):
    return "".join(line for line in text.splitlines(True) if "[valid]" in line)


BASE = job(marian(planned=3000), 0, 0, 3000)
TUNED = BASE + job(marian(data="legal", level=3.0, planned=6000), 24, 3000, 6000)
ONE, OTHER = (halves(job(opennmt(), hours, 0, 400), 200) for hours in (1, 1.002))
RERUN = job(marian(), 0, 0, 700), job(marian(), 2, 0, 3000)

# The files of each case, and each run that they make as the files of its attempts.
CASES = {
    "gap": ({"1": job(marian(), 0, 0, 500), "2": job(marian(), 9, 2000, 3000)}, ["1 2"]),
    "gap-with-other-data": ({"1": job(marian(), 0, 0, 500), "2": job(marian(data="b"), 9, 2000, 3000)}, ["1", "2"]),
    "new-data-in-place": ({"1": job(marian(), 0, 0, 1000), "2": job(marian(data="b"), 9, 1000, 3000)}, ["1 2"]),
    "tie": (
        {"1": job(opennmt(), 0, 0, 1000), "2": job(opennmt(), 0.1, 0, 1000), "3": job(opennmt(), 9, 1000, 3000)},
        ["1", "2", "3"],
    ),
    "loss-breaks-a-tie": (
        {"1": job(opennmt(), 0, 0, 1000), "2": job(opennmt(level=4), 0.1, 0, 1000), "3": job(opennmt(), 9, 1000, 3000)},
        ["1 3", "2"],
    ),
    "last-writer": (
        {"1": job(opennmt(), 0, 0, 1000), "2": job(opennmt(), 2, 0, 2000), "3": job(opennmt(), 9, 1000, 3000)},
        ["1", "2 3"],
    ),
    "orphan-among-containers": (
        {
            "a/1": job(opennmt("/opt/model"), 0, 0, 1000),
            "a/2": job(opennmt("/opt/model"), 5, 1000, 3000),
            "b/2": job(opennmt("/opt/model"), 3, 1000, 3000),
        },
        ["a/1 a/2", "b/2"],
    ),
    "absolute-path-elsewhere": (
        {"a/x/1": job(opennmt("/data/deen"), 0, 0, 1000), "b/y/2": job(opennmt("/data/deen"), 5, 1000, 3000)},
        ["a/x/1 b/y/2"],
    ),
    "weekly": (
        {
            f"2024-03-{1 + day:02}/1": job(opennmt("/data/weekly"), 24 * day, first, last)
            for day, first, last in ((0, 0, 1000), (1, 1000, 3000), (7, 0, 1000), (8, 1000, 3000))
        },
        ["2024-03-01/1 2024-03-02/1", "2024-03-08/1 2024-03-09/1"],
    ),
    "resume-before-its-first-save": ({"1": job(opennmt(), 0, 0, 1200), "2": job(opennmt(), 5, 1000, 1300)}, ["1 2"]),
    "failed-fine-tune-in-one-file": (
        {
            "1": job(opennmt(planned=1000), 0, 0, 1000)
            + job(opennmt("ck/ft"), 2, 1000, 1200, loads="ck/model", fails=True)
            + job(opennmt("ck/ft"), 3, 1000, 3000, loads="ck/model")
        },
        ["1", "1 1"],
    ),
    "unsaved-resume-in-a-finished-runs-log": (
        {"1": job(opennmt(planned=1000), 0, 0, 1000) + job(opennmt(), 2, 1000, 1200)},
        ["1 1"],
    ),
    "unsaved-fine-tune-on-another-corpus": (
        {
            "1": on_corpus("news", job(opennmt(planned=1000), 0, 0, 1000))
            + on_corpus("legal", job(opennmt("ck/ft"), 2, 1000, 1200, loads="ck/model"))
        },
        ["1", "1"],
    ),
    "unsaved-resume-on-the-same-corpus": (
        {
            "1": on_corpus("/tmp/81234/news", job(opennmt(planned=1000), 0, 0, 1000))
            + on_corpus("/tmp/81299/news", job(opennmt(), 2, 1000, 1200))
        },
        ["1 1"],
    ),
    "three-jobs": ({"1": at_once((0, 0, 2400), (620, 1000, 2200), (940, 1500, 2900))}, ["1 1 1"]),
    "saved-fine-tune-in-its-parents-log": (
        {"1": job(opennmt(planned=1000), 0, 0, 1000) + job(opennmt("ck/ft"), 2, 1000, 1700, loads="ck/model")},
        ["1", "1"],
    ),
    "jobs-with-names": (
        {
            "deen-1": job(opennmt(), 0, 0, 1000),
            "fren-2": job(opennmt(), 1, 0, 1000),
            "deen-3": job(opennmt(), 2, 1000, 3000),
        },
        ["deen-1 deen-3", "fren-2"],
    ),
    "moved-model": (
        {"1": job(marian("/old/deen/model"), 0, 0, 1000), "2": job(marian("/new/deen/model"), 5, 1000, 3000)},
        ["1 2"],
    ),
    "like-model-among-several": (
        {
            "1": job(opennmt("a/ck/model"), 0, 0, 1000),
            "2": job(opennmt("b/ck/model"), 1, 0, 500),
            "3": job(opennmt("c/ck/model"), 5, 1000, 3000),
        },
        ["1", "2", "3"],
    ),
    "other-loss-in-a-dated-folder": (
        {"20240301/1": job(opennmt("ck/x"), 0, 0, 1700), "20240302/1": job(opennmt("ck/x", level=4), 24, 1000, 3000)},
        ["20240301/1", "20240302/1"],
    ),
    "fine-tune-started-twice": (
        {
            "1": job(opennmt(planned=1000), 0, 0, 1000),
            "2": job(opennmt("ck/ft"), 2, 1000, 1700, loads="ck/model"),
            "3": job(opennmt("ck/ft"), 3, 1000, 3000, loads="ck/model"),
        },
        ["1", "2 3"],
    ),
    "copies-with-other-rates": (
        {
            "a/1": (first := job(marian(), 30, 0, 1000)) + job(marian(), 31, 1000, 3000),
            "b/1": first + job(marian(rate=0.1), 32, 1000, 3000),
        },
        ["a/1 a/1", "b/1"],
    ),
    "dump-in-progress": ({"1": job(marian(), 0, 0, 1000) + job(marian(), 1, 1000, 3000).split("model: ")[0]}, ["1 1"]),
    "parts-with-any-names": ({"w": ONE[0], "x": OTHER[0], "y": OTHER[1], "z": ONE[1]}, ["w", "x"]),
    "scores-ahead": (
        {"train": (ahead := job(marian(), 0, 0, 3000)).split("Up. 300 ")[0], "valid": valid(ahead)},
        ["train"],
    ),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    files = {f"{case}/{name}.log": text for case, (logs, _) in CASES.items() for name, text in logs.items()}
    files |= {"copied/base/train.log": BASE, "copied/base/valid.log": valid(BASE)}
    files |= {"copied/tuned/train.log": TUNED, "copied/tuned/valid.log": valid(TUNED)}
    files |= {"rerun/train.log": "".join(RERUN), "rerun/valid.log": valid("".join(RERUN))}
    # The resume's first progress line is that of a slower job, which still writes to the file.
    files["stray-line/1.log"] = job(marian(), 0, 0, 1000) + job(marian(), 1, 1000, 3000).replace(
        "Up. 1100 ", "Up. 900 "
    )
    bare = re.sub(r".*(\[valid\].* Up. 500 )", r"\1", job(marian(), 0, 0, 1000) + job(marian(), 1, 1000, 3000))
    files |= {"bare-score/train.log": bare, "bare-score/valid.log": valid(bare)}
    files["by-path/one/train.log"] = job(opennmt(planned=1000), 50, 0, 1000)
    files["by-path/two/train.log"] = job(opennmt(planned=1000), 50, 0, 1000)
    files["by-path/ft/train.log"] = job(opennmt(), 60, 500, 3000, loads="../two/ck/model")
    # Cases share their start times, so each gets a year of its own lest their logs pass for copies.
    years = {folder: str(1990 + number) for number, folder in enumerate({path.split("/")[0]: 0 for path in files})}
    dated = {path: text.replace("[2024-", f"[{years[path.split('/')[0]]}-") for path, text in files.items()}
    return Ingested(tmp_path_factory.mktemp("evidence"), dated)


@pytest.mark.parametrize("case", CASES)
def test_runs(archive, case):
    files = rf"string_agg(regexp_extract(path, '/{case}/(.*)\.log', 1), ' ' order by attempt) as files"
    runs = archive.under(case, "files", f"(select run_id, {files} from attempts group by run_id)")
    assert [files for (files,) in runs] == CASES[case][1]


def test_the_clock_tells_the_lines_of_three_jobs_in_one_file_apart(archive):
    steps = "(select run_id, attempt, list(step order by line) as steps from steps group by all)"
    spans = enumerate([(100, 2400), (1100, 2200), (1600, 2900)], 1)
    expected = [(attempt, list(range(first, last + 1, 100))) for attempt, (first, last) in spans]
    assert archive.under("three-jobs", "attempt, steps", steps) == expected


def test_parts_are_matched_by_their_elapsed_time(archive):
    parts = "(select run_id, string_agg(distinct parse_filename(path)[1], '' order by parse_filename(path)[1]) as parts"
    assert archive.under("parts-with-any-names", "parts", f"{parts} from steps group by run_id)") == [("wz",), ("xy",)]


@pytest.mark.parametrize(("case", "scores"), [("copied", [(6, 500), (6, 3500)]), ("rerun", [(1, 500), (6, 500)])])
def test_a_validation_log_of_two_runs_gives_each_its_own(archive, case, scores):
    assert (
        archive.under(case, "n, first", "(select run_id, count(*) n, min(step) as first from validations group by 1)")
        == scores
    )


def test_a_step_just_below_the_checkpoint_is_no_reset_of_the_counter(archive):
    assert archive.under("stray-line", "last_step", "runs") == [(3000,)]


def test_a_score_with_no_time_that_opens_a_validation_log_counts_once(archive):
    assert archive.under("bare-score", "attempt", "(from validations where step = 500)") == [(1,)]


def test_a_checkpoint_is_traced_through_the_folder_that_it_names(archive):
    parents = (
        "(select own.run_id, up.name, own.branch_step from runs own join runs up on own.parent_run_id = up.run_id)"
    )
    assert archive.under("by-path", "name, branch_step", parents) == [("two", 500)]


def test_a_branch_is_compared_with_its_parent(archive):
    shifts = archive.under("copied", "step, likely_cause, path", "(from findings where kind = 'loss_shift')")
    assert shifts == [(3000, "data", str(archive.logs / "copied/tuned/train.log"))]
    assert (3000, "train-sets") in archive.under("copied", "step, key", "changes")


def test_explain_and_diff_show_the_lineage(archive):
    warehouse = ("-w", archive.warehouse.location)
    told = call("explain", "tuned", *warehouse)[1]
    assert "Branched from base at step 3,000." in told and "Tied to its parent: starts at its last checkpoint" in told
    assert "Branches: tuned at step 3,000." in call("explain", "base", *warehouse)[1]
    assert "Joined: resumes past a gap in the steps, same folder" in call("explain", "gap/1", *warehouse)[1]
    lines = json.loads(call("diff", "base", "tuned", "--format", "json", *warehouse)[1])
    lineage = [(line["first"], line["second"]) for line in lines if line["key"] in ("parent", "branch_step")]
    assert lineage == [(None, "base"), (None, 3000)]


def test_the_event_files_of_a_sweep_go_to_their_own_logs(tmp_path):
    """The runs have one seed and one start time, so their first lines are the same."""
    files = {}
    for number in range(10):
        run = generate(Spec("opennmt-py", 1, lines=12, jump=Jump(300, 1 + number / 10)))
        files[f"exp{number}/train.log"] = run.text
        folder = f"exp{number}" if number % 2 else f"boards/exp{number}"
        files |= {f"{folder}/{name}": data for name, data in event_files(run).items()}
    archive = Ingested(tmp_path, files)
    assert archive.column("select name from runs order by name") == [f"exp{number}" for number in range(10)]
    assert archive.rows("select count(*), count(*) filter (path like '%tfevents%') from steps") == [(120, 0)]


def test_jobs_that_format_1_did_not_cut_apart_by_the_clock_stay_one_run(tmp_path, monkeypatch):
    monkeypatch.setattr(Track, "follows_another_job", False)
    archive = Ingested(tmp_path, {"train.log": at_once((0, 0, 2400), (670, 1000, 2600), (1320, 1000, 2900))})
    assert archive.column("select attempts from runs") == [3]
