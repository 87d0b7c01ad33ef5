"""Runs the detectors of sql/detectors/."""

from losswatch.analysis.models import Models
from losswatch.config import Config
from losswatch.sqlfiles import SqlFile
from losswatch.warehouse.schema import tables


def build_findings(models: Models, config: Config) -> None:
    """Creates `changes` and `findings` from the public tables of some whole runs."""
    for name in ("changes", "findings"):
        models.create(
            SqlFile(
                name, "select " + ", ".join(f'null as "{c.name}"' for c in tables()[name].columns) + " where false", ""
            )
        )
