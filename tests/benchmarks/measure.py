"""Times whole processes."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

LOSSWATCH = Path(sys.executable).with_name("losswatch")


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_mb: float
    cpu_seconds: float


def timed(*command):
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.decode()[-2000:]}")
    return Measure(time.perf_counter() - start, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def median_seconds(*command, rounds=5):
    return statistics.median(timed(*command).seconds for _ in range(rounds))


def contender(name, *arguments):
    """Times a function of contenders.py."""
    return timed(sys.executable, "-m", "tests.benchmarks.contenders", name, *arguments)


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def megabytes(path):
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 1e6
