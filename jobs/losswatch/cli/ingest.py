"""`losswatch ingest`."""

from __future__ import annotations

import glob
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from losswatch.cli.context import configured, outcome_text, progress_bar, report_trouble, require_every_path
from losswatch.cli.options import ConfigOption, ExcludeOption, MasterOption, PathsArgument, WarehouseOption
from losswatch.errors import UsageError
from losswatch.terminal.output import say

if TYPE_CHECKING:
    from losswatch.pipeline.job import Ingested


def ingest(
    paths: PathsArgument,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    master: MasterOption = None,
    exclude: ExcludeOption = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Keep ingesting, and print and send new findings, until Ctrl-C or SIGTERM.")
    ] = False,
    interval: Annotated[
        float, typer.Option(min=0.1, max=86_400, metavar="SECONDS", help="The pause between the passes of --watch.")
    ] = 10,
) -> None:
    """Read what is new or changed, update runs and findings, and commit once."""
    from losswatch.config import Config
    from losswatch.engines.engine import choose_engine
    from losswatch.pipeline import job
    from losswatch.warehouse.store import Warehouse

    chosen = configured(config, warehouse, exclude)
    engine = choose_engine(master or chosen.master, chosen.spark)

    def one_pass() -> Ingested:
        with progress_bar() as progress:
            return job.ingest(Warehouse(chosen.warehouse), paths, chosen, engine, progress)

    if watch:
        from losswatch.cli.watching import Watch

        return Watch(chosen, one_pass, interval).run()
    if not any("://" in path or glob.has_magic(path) or Path(path).expanduser().exists() for path in paths):
        raise UsageError(f"{', '.join(paths)}: No such file or directory.")
    ingested = one_pass()
    report_trouble(ingested)
    say(outcome_text(ingested))
    if ingested.runs_modelled:
        where = "" if chosen.warehouse == Config.warehouse else f" -w {shlex.quote(chosen.warehouse)}"
        say(f"See `losswatch summary{where}`.")
    require_every_path(ingested)
