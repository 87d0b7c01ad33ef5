"""Runs losswatch as users do, and reads what it stored."""

import subprocess
import sys
import time
from pathlib import Path

from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
from tests.ingested import TABLES

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]


def start(*arguments, program="losswatch", **options):
    command = [BIN / program, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


def finish(process):
    """The exit status and the printed lines."""
    try:
        output, _ = process.communicate(timeout=300)
    finally:
        process.kill()
    return process.returncode, output.splitlines()


def run(*arguments, **options):
    return finish(start(*arguments, **options))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows(warehouse, sql):
    return connect(Warehouse(str(warehouse)).snapshot()).execute(sql).fetchall()


def all_rows(warehouse, logs):
    """Every row of every run, wherever the logs are."""
    select = " union all ".join(f"select '{table}' || {table}::varchar from {table}" for table in TABLES)
    return sorted(row.replace(str(logs), "").replace("'", "") for (row,) in rows(warehouse, select))
