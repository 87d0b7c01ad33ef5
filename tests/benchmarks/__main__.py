"""Times losswatch beside its peers, as whole processes: make bench ARGS='[--scale 0.1] [--folder DIR] [PART...]'."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from tests import ROOT
from tests.benchmarks import dashboard
from tests.benchmarks.contenders import peers_logs
from tests.benchmarks.inputs import Inputs
from tests.benchmarks.measure import LOSSWATCH, contender, fresh, median_seconds, megabytes, timed
from tests.synthetic import TOOLKITS, grow_log

EXAMPLE = ROOT / "examples" / "marian-07"


def ingest(inputs, logs):
    return timed(LOSSWATCH, "ingest", logs, "-w", fresh(inputs.folder / "warehouse"))


def ingest_on_spark(inputs, logs):
    """The whole process tree's measure, and the CPU seconds and peak memory of the driver's Python."""
    whole = contender("driver_alone", logs, fresh(inputs.folder / "warehouse"), report := inputs.folder / "driver")
    return whole, *map(float, report.read_text().split())


def read_rate(inputs, logs):
    return megabytes(logs) / contender("read_only", logs, fresh(inputs.folder / "raw")).seconds


def whole_job(inputs):
    """The whole job on generated logs, and reading alone, beside marian-tensorboard's parser on a tenth as much."""
    huge_files = partial(inputs.huge_files, files=4)
    beside_the_peer(inputs, {"many small files": inputs.small_files, "four huge files": huge_files})


def real_logs(inputs):
    """The same on the public logs and on a real team's tree."""
    beside_the_peer(inputs, {"public logs": inputs.public_marian, "multitarget": inputs.multitarget})


def beside_the_peer(inputs, sets):
    for name, make in sets.items():
        if logs := make(1000):
            size, sample = megabytes(logs), make(100)
            peer = sum(map(megabytes, peers_logs(sample))) / contender("marian_tensorboard", sample).seconds
            reading, whole = read_rate(inputs, logs), ingest(inputs, logs)
            print(
                f"{name}, {size:.0f} MB: peer {peer:.1f} MB/s; reading {reading:.0f} MB/s = {reading / peer:.1f}x; "
                f"whole job {size / whole.seconds:.0f} MB/s = {size / whole.seconds / peer:.1f}x, "
                f"peak {whole.peak_mb:.0f} MB; warehouse {megabytes(inputs.folder / 'warehouse') / size:.0%} of that"
            )


def spark(inputs):
    """The whole job on Spark, beside a plain Spark job that only reads, and the driver's share of the work."""
    for name, logs in {"small files": inputs.small_files(4000), "huge files": inputs.huge_files(4000, 16)}.items():
        plain = contender("plain_spark", logs, fresh(inputs.folder / "plain"))
        (whole, driver_seconds, driver_mb), local = ingest_on_spark(inputs, logs), ingest(inputs, logs)
        print(
            f"{name}, {megabytes(logs):.0f} MB: plain job {plain.seconds:.0f} s; whole job on local[2] "
            f"{whole.seconds:.0f} s = {plain.seconds / whole.seconds:.2f}x. The driver took {driver_seconds:.1f} s of "
            f"CPU and {driver_mb:.0f} MB: {driver_seconds / local.cpu_seconds:.2f} of the in-process job's "
            f"{local.cpu_seconds:.0f} s"
        )


def dialects(inputs):
    """Reading each dialect, per byte, and event files beside tbparse."""
    rates = {toolkit: read_rate(inputs, inputs.small_files(200, toolkit)) for toolkit in TOOLKITS}
    for toolkit, rate in rates.items():
        print(f"{toolkit}: {rate:.0f} MB/s = {rate / rates['marian']:.2f} of Marian's")
    events = inputs.event_files(100)
    ours, peer = read_rate(inputs, events), megabytes(events) / contender("tbparse", events).seconds
    print(
        f"event files, {megabytes(events):.0f} MB: tbparse {peer:.1f} MB/s; ours {ours:.1f} MB/s = {ours / peer:.1f}x"
    )


def growth(inputs):
    """Ten times the input."""
    for name, make in {
        "files": inputs.small_files,
        "lines of one run": lambda size: inputs.huge_files(size, 1),
        "runs of one task": lambda size: inputs.one_sweep(10 * size),
    }.items():
        small, large = (ingest(inputs, make(size)) for size in (100, 1000))
        print(
            f"{name}: {small.seconds:.1f} s, then {large.seconds:.1f} s = {large.seconds / small.seconds:.1f}x; "
            f"peak {large.peak_mb:.0f} MB"
        )


def working_copy(kept, logs):
    shutil.copytree(kept, fresh(logs), copy_function=os.link)
    return logs


def grow(path, spec, lines):
    """Grows a log of a working copy, which is a hard link to the kept one."""
    text = path.read_bytes()
    path.unlink()
    path.write_bytes(text)
    return grow_log(path, spec, lines)


def nights(inputs):
    """Later nights and a watching pass on 10,000 runs of every toolkit, and the quick commands on their warehouse."""
    kept, specs = inputs.team_tree(10_000)
    logs, warehouse, paths = working_copy(kept, inputs.folder / "nights"), inputs.folder / "warehouse", list(specs)
    first = ingest(inputs, logs)
    command = (LOSSWATCH, "ingest", logs, "-w", warehouse)
    print(f"{len(specs):,} runs, {megabytes(logs):.0f} MB: {first.seconds:.1f} s, peak {first.peak_mb:.0f} MB")
    print(f"nothing new: {median_seconds(*command):.2f} s")
    for name, grown in {"the newest 1%": paths[-len(paths) // 100 :], "1% of any age": paths[::100]}.items():
        for path in grown:
            specs[path] = grow(logs / path, specs[path], 100)
        seconds = timed(*command).seconds
        print(f"{name} grown: {seconds:.1f} s = {seconds / first.seconds:.2f} of the first ingest")
    print(f"a watching pass with one grown log: {watching_pass(logs, warehouse, paths[-1], specs[paths[-1]]):.1f} s")
    quick_commands(warehouse, [path.parent.name for path in paths[len(paths) // 2 :][:2]])
    shutil.rmtree(logs)


def watching_pass(logs, warehouse, path, spec):
    """The median time between two commits of `ingest --watch`, less its pause, in which one log grows."""
    command, seconds = [LOSSWATCH, "ingest", logs, "-w", warehouse, "--watch", "--interval", "1"], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watch:
        commits = (time.perf_counter() for line in watch.stdout if re.match(r"\d\d:\d\d:\d\d ", line))
        before = next(commits)
        for _ in range(5):
            spec = grow(logs / path, spec, 10)
            seconds.append((after := next(commits)) - before - 1)
            before = after
        watch.terminate()
    return statistics.median(seconds)


def quick_commands(warehouse, two_runs):
    stored = [["summary"], ["runs"], ["findings"], ["explain", two_runs[0]], ["diff", *two_runs]]
    queries = [["sql", file.stem] for file in sorted((ROOT / "sql/queries").glob("*.sql"))]
    alone = [["--help"], ["scan", EXAMPLE], ["check", next(EXAMPLE.glob("*.y*ml"))]]
    for arguments in [*alone, *([*one, "-w", warehouse] for one in stored + queries)]:
        name = " ".join(arguments[:2]) if arguments[0] == "sql" else arguments[0]
        print(f"{name}: {median_seconds(LOSSWATCH, *arguments, rounds=3):.2f} s")


def many_runs(inputs):
    """100,000 small runs of every toolkit: the first ingest on Spark, and later nights in-process."""
    logs = working_copy(inputs.tiny_runs(100_000), inputs.folder / "many")
    runs, command = round(100_000 * inputs.scale), (LOSSWATCH, "ingest", logs, "-w", inputs.folder / "warehouse")
    first, driver_seconds, driver_mb = ingest_on_spark(inputs, logs)
    print(
        f"{runs:,} runs, {megabytes(logs):.0f} MB: {first.seconds:.0f} s; "
        f"the driver took {driver_seconds:.0f} s of CPU and {driver_mb:.0f} MB"
    )
    print(f"nothing new: {timed(*command).seconds:.1f} s")
    for name, numbers in {
        "the newest": range(runs - 100, runs),
        "of any age": range(0, runs - 100, runs // 100),
    }.items():
        for number in numbers:
            grow(logs / inputs.tiny_path(number), inputs.tiny_spec(number), 10)
        night = timed(*command)
        print(f"100 logs grown, {name}: {night.seconds:.1f} s, peak {night.peak_mb:.0f} MB")
    shutil.rmtree(logs)


def pages(inputs):
    """The dashboard's pages."""
    dashboard.main(str(inputs.folder / "dashboard"))


PARTS = {part.__name__: part for part in (whole_job, real_logs, spark, dialects, growth, nights, many_runs, pages)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full sizes")
    parser.add_argument("--folder", type=Path, help="keeps the generated logs for the next time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(options.folder or Path(scratch), options.scale)
        inputs.folder.mkdir(parents=True, exist_ok=True)
        for name in options.parts or PARTS:
            print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
            PARTS[name](inputs)


main()
