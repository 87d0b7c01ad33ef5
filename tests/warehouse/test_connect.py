import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from losswatch.warehouse import schema
from losswatch.warehouse.connect import connect, new_connection, open_tables, table_files
from tests.warehouse.writers import advance, store


@pytest.mark.parametrize("sandbox", [False, True])
def test_tables_have_their_declared_types_whatever_is_stored(folder, sandbox):
    connection, declared = open_tables(table_files(advance(folder)), sandbox=sandbox), new_connection()
    for name, table in schema.tables().items():
        declared.execute(table.file.text)
        describe = f"select column_name, column_type from (describe {name})"
        assert connection.execute(describe).fetchall() == declared.execute(describe).fetchall()
    for name in schema.views():
        assert connection.execute(f"from {name}").description


def test_parts_of_different_releases_read_as_one_table(folder):
    with folder.transaction() as transaction:
        store(transaction, "steps", "select 1 as step, 'x' as removed")
        store(transaction, "steps", "select 0.5::double as loss, 2 as step")
        store(transaction, "raw_steps", "select 1 as private")
        connection = connect(transaction.commit())
    assert connection.execute("select step, loss from steps order by step").fetchall() == [(1, None), (2, 0.5)]
    assert {name for (name,) in connection.execute("show tables").fetchall()} == {*schema.tables(), *schema.views()}


def test_files_of_unused_tables_are_not_opened(folder):
    snapshot = advance(folder)
    Path(snapshot.local_path(snapshot.parts("steps")[0])).unlink()
    connection = connect(snapshot)
    assert connection.execute("select line from runs").fetchall() == [(1,)]
    with pytest.raises(duckdb.IOException):
        connection.execute("from steps")


def test_quick_commands_import_nothing_heavy(folder):
    advance(folder)
    program = """
import sys
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse
warehouse = Warehouse(sys.argv[1])
warehouse.append("runs", [{"line": 2}])
print(connect(warehouse.snapshot()).execute("select sum(line) from runs").fetchone())
print({"pandas", "pyarrow", "numpy", "boto3"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program, folder.location], text=True) == "(3,)\nset()\n"
