"""Runs the detectors of sql/detect/detectors/, and the user's own."""

import duckdb

from losswatch.analysis.records import shipped_sql
from losswatch.config import Config
from losswatch.errors import UsageError
from losswatch.pipeline.checks import build_config_problems
from losswatch.pipeline.models import Models
from losswatch.sqlfiles import SqlFile, read_folder, shipped
from losswatch.warehouse.connect import constant

_INSERT = "insert into found by name select {kind} as kind, * from (\n{select}\n)"


def build_findings(models: Models, config: Config) -> None:
    """Creates `changes` and `findings` from the public tables of some whole runs."""
    for name, value in config.thresholds.items():
        models.assign(name, value)
    own = {kind: detector for folder in config.detectors for kind, detector in read_folder(folder).items()}
    build_config_problems(models, config.disable)
    detectors = [
        detector for kind, detector in (shipped("detect/detectors") | own).items() if kind not in config.disable
    ]
    models.build(
        "changes", "found", *(name for detector in detectors for name in detector.inputs if name != "findings")
    )
    for detector in detectors:
        (_run_own if detector.name in own else _run)(models.connection, detector)
    models.build("findings")


def _run(connection: duckdb.DuckDBPyConnection, detector: SqlFile) -> None:
    connection.execute(_INSERT.format(kind=constant(detector.name), select=detector.text))


def _run_own(connection: duckdb.DuckDBPyConnection, detector: SqlFile) -> None:
    """Runs a user's detector, and turns any mistake in it into a message."""
    try:
        statements = connection.extract_statements(detector.text)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise _mistake(detector, "it must hold one select statement")
        connection.execute(f"create or replace temporary view own_detector as\n{detector.text}")
        if "kind" in connection.sql("from own_detector").columns:
            raise _mistake(detector, "it selects a column `kind`, but the file's name is the kind")
        _run(connection, SqlFile(detector.name, "from own_detector", detector.location))
    except duckdb.Error as error:
        raise _mistake(detector, str(error).split("\n\n")[0].replace("\n", " ")) from error
    for (fault,) in connection.execute(shipped_sql("lists/detector_fault", kind=detector.name)).fetchall():
        raise _mistake(detector, fault)


def _mistake(detector: SqlFile, cause: str) -> UsageError:
    return UsageError(f"{detector.location}: {cause.rstrip('.')}. docs/findings.md shows how to write a detector.")
