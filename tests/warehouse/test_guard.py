import socket

import duckdb
import pytest

from losswatch.errors import UsageError
from losswatch.warehouse import guard
from losswatch.warehouse.connect import connect, open_tables, table_files
from losswatch.warehouse.sandbox import Answer, ask
from losswatch.warehouse.store import Warehouse
from tests.warehouse.writers import advance, contents

OVERWRITE = "copy (select 1) to '{part}' (use_tmp_file false)"
WRITES = [
    OVERWRITE,
    f"select 1; {OVERWRITE}",
    f"explain analyze {OVERWRITE}",
    f"explain (analyze) {OVERWRITE}",
    f"with a as ({OVERWRITE}) select 1",
    "with é as (/* a */\u00a0COPY (select 1) TO '{part}') select 1",
    f"prepare p as {OVERWRITE}",
    f"from json_execute_serialized_sql(json_serialize_sql($$with a as ({OVERWRITE}) select 1$$))",
    "copy (pivot runs on run_id) to '{part}'",
    "from query('select 1')",
    "from system.main.\"Enable_Logging\" /**/ (storage = 'file', storage_path = '{root}')",
    "create macro m() as table from `enable_profiling`(save_location = '{root}/manifest.json')",
    "export database '{root}'",
    "attach '{root}/new.duckdb'",
    "set log_query_path = '{root}/manifest.json'",
    "set temp_directory = '{root}'",
    "pragma profiling_output = '{root}/manifest.json'",
    "call enable_logging(storage = 'file', storage_path = '{root}')",
    "create persistent secret (type http)",
    "install '{root}/a.duckdb_extension'",
    "load '{root}/a.duckdb_extension'",
]
QUERIES = [
    "select 'copy it; attach' as \"copy\" from runs -- copy",
    "\ufeff/* first */ FROM runs;",
    "with query as (from runs) select count(*) from query",
    "(select 1) union all (select 2)",
    "select repeat('a', 2), unnest(range(2)) from generate_series(1, 2)",
    "pivot steps on run_id using sum(line)",
    "describe steps",
    "summarize runs",
    "show tables",
    "explain from runs",
    "explain analyze from runs",
    "explain (format json) select 1",
]


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return advance(Warehouse(str(tmp_path_factory.mktemp("warehouse"))))


@pytest.mark.parametrize("template", WRITES)
def test_statements_that_could_write_a_file_are_refused(snapshot, template):
    before, connection = contents(snapshot.location), connect(snapshot)
    sql = template.format(root=snapshot.location, part=snapshot.local_path(snapshot.parts("runs")[0]))
    for check in (guard.statements, guard.one_query):
        with pytest.raises(guard.RefusedError):
            check(connection, sql)
    assert contents(snapshot.location) == before


@pytest.mark.parametrize("sql", QUERIES)
def test_queries_run_in_the_sandbox(snapshot, sql):
    connection = open_tables(table_files(snapshot), sandbox=True)
    assert connection.execute(guard.one_query(connection, sql)).fetchall()


def test_the_terminal_may_use_its_own_memory_and_files(snapshot, tmp_path):
    (tmp_path / "mine.csv").write_text("line,owner\n1,mt\n")
    connection = connect(snapshot)
    script = f"""
        set variable n = 1;
        create or replace temp table mine as from read_csv('{tmp_path}/mine.csv');
        insert into mine values (2, 'other');
        select owner from runs join mine using (line) where line = getvariable('n')
    """
    results = [connection.execute(text).fetchall() for text in guard.statements(connection, script)]
    assert results[-1] == [("mt",)]
    with pytest.raises(duckdb.Error):
        connection.execute(guard.statements(connection, "delete from runs")[0])


@pytest.mark.parametrize("sql", ["", "-- nothing", "select 1; select 2", "drop view runs", "select 1\0", "from \udce9"])
def test_the_sandbox_takes_one_query(snapshot, sql):
    with pytest.raises(guard.RefusedError):
        guard.one_query(open_tables(table_files(snapshot), sandbox=True), sql)


def test_the_sandbox_reaches_no_other_file_or_host(snapshot, tmp_path):
    (tmp_path / "private.csv").write_text("a\n1\n")
    connection = open_tables(table_files(snapshot), sandbox=True)
    with socket.create_server(("127.0.0.1", 0)) as server:
        for source in [
            f"'{tmp_path}/private.csv'",
            f"read_text('{snapshot.location}/../{tmp_path.name}/private.csv')",
            f"glob('{tmp_path}/*')",
            f"read_csv('http://127.0.0.1:{server.getsockname()[1]}/a.csv')",
        ]:
            with pytest.raises(duckdb.PermissionException):
                connection.execute(f"from {source}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    with pytest.raises(duckdb.Error, match="locked"):
        connection.execute("set memory_limit = '1TB'")


def test_the_sandbox_shows_no_proxy_password(snapshot, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, "http://user:hunter2@127.0.0.1:9")
    assert "hunter2" not in str(ask(snapshot, "from duckdb_settings()"))


def test_answers_stop_at_the_row_limit(warehouse):
    snapshot = advance(warehouse)
    assert ask(snapshot, "select line from runs", max_rows=1) == Answer(["line"], [(1,)], truncated=False)
    assert ask(snapshot, "from range(1_000_000_000_000)", max_rows=2) == Answer(["range"], [(0,), (1,)], truncated=True)


@pytest.mark.parametrize(
    ("sql", "seconds", "message"),
    [
        ("select sleep_ms(600_000)", 0.3, "stopped after 0.3 s"),
        ("select repeat('x', 3_000_000_000 + line) from runs", 60, "out of memory"),
        ("select los from steps", 60, 'column "los" not found'),
        ("drop view runs", 60, "not allowed"),
    ],
)
def test_limits_and_mistakes_are_messages(snapshot, sql, seconds, message):
    with pytest.raises(UsageError, match=message):
        ask(snapshot, sql, seconds=seconds)
