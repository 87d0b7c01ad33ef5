"""Compares warehouses whose runs got their ids on different nights."""

import re

_ID = re.compile(r"\b[0-9a-f]{16}\b")


def without_ids(archive):
    """Every row, with each run's name in place of its id, and no other id."""
    names = dict(archive.rows("select run_id, name from runs"))
    rows = (re.sub(r"'former_ids': \[.*?\]", "", row) for row in archive.tables())
    return {_ID.sub(lambda match: names.get(match[0], ""), row) for row in rows}
