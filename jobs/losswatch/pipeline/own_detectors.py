"""Reads the user's detectors, and asks DuckDB's parser what each selects from and whether it compares runs."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from losswatch.errors import UsageError
from losswatch.sqlfiles import SqlFile, by_name, files_under, shipped
from losswatch.warehouse.connect import literal, new_connection

Node = dict[str, Any]

_ACROSS_RUNS = ("LIMIT_MODIFIER", "LIMIT_PERCENT_MODIFIER", "TABLE_FUNCTION", "PIVOT")


@dataclass(frozen=True)
class OwnDetector:
    file: SqlFile
    inputs: tuple[str, ...]
    compares_runs: bool  # It may, at least, so it needs all runs at once.
    needs: str = ""  # The `needs:` line, if it is a copy of a shipped detector.


def read_own_detectors(folders: Sequence[Path], disabled: Collection[str] = ()) -> tuple[OwnDetector, ...]:
    files = by_name(file for folder in folders for file in files_under(folder))
    if not files:
        return ()
    with new_connection() as connection:
        return tuple(_read(connection, file) for kind, file in files.items() if kind not in disabled)


def mistake(file: SqlFile, cause: str) -> UsageError:
    first_part = cause.split("\n\n")[0].replace("\n", " ").rstrip(".")
    return UsageError(f"{file.location}: {first_part}. docs/findings.md shows how to write a detector.")


def parsed(connection: duckdb.DuckDBPyConnection, select: str) -> list[Node]:
    """Every node of the statement's syntax tree."""
    ((tree,),) = connection.execute(f"select json_serialize_sql({literal(select)})").fetchall()
    return list(_nodes(json.loads(tree)))


def tables_in(nodes: Sequence[Node]) -> set[str]:
    """The names that are selected from, common table expressions included."""
    return {node["table_name"].lower() for node in nodes if node.get("type") == "BASE_TABLE"}


def _read(connection: duckdb.DuckDBPyConnection, file: SqlFile) -> OwnDetector:
    try:
        if [statement.type for statement in connection.extract_statements(file.text)] != [duckdb.StatementType.SELECT]:
            raise mistake(file, "it must hold one select statement")
        nodes = parsed(connection, file.text)
    except (duckdb.Error, RecursionError) as error:
        raise mistake(file, str(error)) from error
    inputs = tables_in(nodes)
    if "findings" in inputs:
        raise mistake(file, "`findings` is made after the detectors. Select from `run_findings` for what they found")
    # The models that a shipped detector reads exist only in the tasks, and lack columns while what it needs is empty.
    if file.name in shipped("detect/detectors") and file.directive("needs"):
        return OwnDetector(file, tuple(sorted(inputs)), False, file.directive("needs"))
    compares_runs = bool(inputs & {"run_findings", "forecasts"}) or not all(map(_stays_in_a_run, nodes))
    return OwnDetector(file, tuple(sorted(inputs)), compares_runs)


def _stays_in_a_run(node: Node) -> bool:
    """Whether this part of a statement cannot bring rows of two runs together. In doubt it says no."""
    if node.get("type") == "SELECT_NODE":
        # Only a select that names run_id, and groups by it if it groups at all, cannot aggregate over runs.
        carries = any(_is_run_id(column) or column["class"] == "STAR" for column in node["select_list"])
        keys = node["group_expressions"]
        return carries and not node["sample"] and all(any(_is_run_id(keys[k]) for k in s) for s in node["group_sets"])
    if node.get("type") == "JOIN":
        return "run_id" in map(str.lower, node["using_columns"]) or _equates_run_ids(node["condition"])
    if node.get("class") == "WINDOW":
        return any(map(_is_run_id, node["partitions"]))
    if node.get("type") == "DISTINCT_MODIFIER":
        return not node["distinct_on_targets"] or any(map(_is_run_id, node["distinct_on_targets"]))
    if node.get("type") == "BASE_TABLE":
        return not node["sample"]
    return node.get("class") != "SUBQUERY" and node.get("type") not in _ACROSS_RUNS


def _equates_run_ids(condition: Node | None) -> bool:
    if condition and condition["type"] == "CONJUNCTION_AND":
        return any(map(_equates_run_ids, condition["children"]))
    return bool(
        condition
        and condition["type"] == "COMPARE_EQUAL"
        and _is_run_id(condition["left"])
        and _is_run_id(condition["right"])
    )


def _is_run_id(expression: Node) -> bool:
    return expression["class"] == "COLUMN_REF" and expression["column_names"][-1].lower() == "run_id"


def _nodes(tree: object) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(child)
