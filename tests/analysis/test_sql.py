"""`losswatch sql`."""

import os
import pty
import signal
import subprocess

import pyarrow.parquet as pq
import pytest

from losswatch.analysis.catalog import catalog
from losswatch.warehouse.store import Warehouse
from tests.commands import LOSSWATCH


def test_json_holds_the_last_result_with_every_kind_of_value(cli):
    sql = """create table t as select 1 as a; from t;
        select a, 2 as a, 'nan'::double as n, [-1 / 0.0] as l, 1.5 as d, map {date '2024-01-02': 1} as m from t;
        drop table t"""
    expected = {"a": 1, "a_1": 2, "n": "NaN", "l": ["-Infinity"], "d": 1.5, "m": {"2024-01-02": 1}}
    assert cli("sql", sql, "--format", "json").json() == [expected]


def test_parameters_are_values(cli):
    values = ["-p", "n=41", "-p", "text='; drop table runs; --", "-p", "id=007"]
    rows = cli("sql", "select $n + 1 as n, $text as text, $id as id", *values, "--format", "json").json()
    assert rows == [{"n": 42, "text": "'; drop table runs; --", "id": "007"}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_declared_parameters(cli, tmp_path, encoding):
    file = tmp_path / "my query.sql"
    file.write_text("-- $n count = 3: A count.\r\n-- $t text: A text.\r\nselect $n as n, $t as t;\r\n", encoding)
    assert cli("sql", file, "-p", "t=12", "--format", "json").json() == [{"n": 3, "t": "12"}]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["select lose from steps"], 'Binder Error: Referenced column "lose" not found'),
        (["select error('late') from range(9)", "--format", "json"], "late"),
        (["select $n"], "--param NAME=VALUE"),
        (["select 1", "-p", "n=1"], "The query has no $n"),
        (["batch_changes", "-p", "run"], "Write NAME=VALUE"),
        (["batch_changes", "-p", "rum=a"], "It has: run, lines"),
        (["batch_change"], "Did you mean batch_changes?"),
        (["scores_by_setting", "-p", "setting=dropuot"], "dropuot is no column of settings"),
        (["runs"], "write `from runs`"),
        ([".columns step"], "There is no table step"),
        (["/* nothing */"], "There is no SQL"),
        (["missing.sql"], "missing.sql: No such file"),
        (["from runs", "-o", "runs.xlsx"], "Give --format"),
        (["from runs", "-o", "warehouse/manifest.json"], "inside the warehouse"),
        (["copy runs to 'warehouse/manifest.json'"], "COPY is not allowed"),
        (["delete from runs"], "Error"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(cli, arguments, words):
    before = Warehouse("warehouse").snapshot().stamp
    status, out, err = cli("sql", *arguments)
    assert (status, out) == (2, "")
    assert words in err
    assert Warehouse("warehouse").snapshot().stamp == before


def test_parquet_keeps_types_and_a_failure_keeps_the_old_file(cli, tmp_path):
    file = tmp_path / "out.parquet"
    assert cli("sql", "select 1::bigint as a, 2.5::double as a, ['x'] as l", "-o", file).status == 0
    assert cli("sql", "select error('no')", "-o", file).status == 2
    assert pq.read_table(file).to_pylist() == [{"a": 1, "a_1": 2.5, "l": ["x"]}]
    assert list(tmp_path.iterdir()) == [file]


def test_an_empty_warehouse_has_every_table_typed_and_described(cli, tmp_path):
    with Warehouse(str(tmp_path)).transaction() as transaction:
        transaction.commit()
    assert {row["name"] for row in cli("sql", "show tables", "-w", tmp_path, "--format", "json").json()} == {*catalog()}
    described = cli("sql", "describe steps", "-w", tmp_path, "--format", "json").json()
    assert [row["column_type"].lower() for row in described] == [column.type for column in catalog()["steps"].columns]
    columns = cli("sql", ".columns", "-w", "nowhere", "--format", "json").json()
    assert [row for row in columns if not row["description"]] == []


def test_ctrl_c_stops_a_query(examples_home):
    sql = "select 'begun'; select count(*) from range(1000000000000) where hash(range) % 7 = 0"
    command = [LOSSWATCH, "sql", sql, "-w", examples_home / "warehouse"]
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as process:
        try:
            assert [process.stdout.readline() for _ in range(3)][1:] == [b"begun\n", b"\n"]
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
            assert b"Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_the_prompt_on_a_terminal(examples_home, tmp_path):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "XDG_STATE_HOME": str(tmp_path), "COLUMNS": "200", "TERM": "dumb"}
    command = [LOSSWATCH, "sql", "-w", examples_home / "warehouse"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)

        def answer(typed):
            os.write(ours, typed.encode())
            shown = b""
            while not shown.endswith((b"losswatch> ", b"  -> ")):
                shown += os.read(ours, 65536)
            return shown.decode()

        try:
            assert "Try .tables" in answer("")
            assert answer("select ';' as text, count(*) * 111 as n\n").endswith("-> ")
            assert "444" in answer("from runs where name like 'marian-_4' or name like 'marian-0%'; -- four\n")
            assert "Parser Error" in answer("selec 1;\n")
            assert "Learning rate as scheduled" in answer(".columns steps\n")
            assert "model_step_1100.pt" in answer("best_checkp\t run=onmtpy-34\n")
            os.write(ours, b"\x04")
            assert process.wait(20) == 0
        finally:
            process.kill()
            os.close(ours)
    assert ".columns steps" in (tmp_path / "losswatch" / "sql_history").read_text()


def test_a_misspelt_table_is_answered_with_the_one_that_was_meant(cli):
    status, _, err = cli("sql", "select * from run")
    assert status == 2 and "There is no table run. Did you mean runs?" in err
