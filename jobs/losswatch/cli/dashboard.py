"""`losswatch dashboard`."""

from __future__ import annotations

import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from threading import Event, Thread
from typing import TYPE_CHECKING, Annotated

import typer

from losswatch.cli.context import configured, progress_bar, report_trouble
from losswatch.cli.options import ConfigOption, ExcludeOption, WarehouseOption
from losswatch.errors import LosswatchError, UsageError
from losswatch.terminal.output import say

if TYPE_CHECKING:
    from losswatch.config import Config


def dashboard(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Logs to read and follow. Nothing is kept without --warehouse."),
    ] = None,
    warehouse: WarehouseOption = None,
    config: ConfigOption = None,
    exclude: ExcludeOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes a free one.")] = 8501,
    address: Annotated[str, typer.Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name to answer to, besides localhost.")
    ] = None,
    refresh: Annotated[float, typer.Option(min=1, metavar="SECONDS", help="How often to look at PATH again.")] = 30,
) -> None:
    """Serve the dashboard, on a warehouse or straight on logs."""
    from tempfile import TemporaryDirectory

    from losswatch.dashboards.server import listen, serve  # type: ignore[import-not-found]

    chosen, temporary = configured(config, warehouse, exclude), bool(paths and not warehouse)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a temporary warehouse is removed
    with ExitStack() as stack:
        listener = stack.enter_context(listen(address, port))
        location = stack.enter_context(TemporaryDirectory(prefix="losswatch-")) if temporary else chosen.warehouse
        if paths:
            stack.enter_context(_following(paths, location, chosen, refresh))
        host = f"[{address}]" if ":" in address else address
        say(f"The dashboard is at http://{host}:{listener.getsockname()[1]}/ until you press Ctrl+C.")
        serve(listener, address, location, allow_host or [], temporary, paths or [])


@contextmanager
def _following(paths: Sequence[str], location: str, config: Config, seconds: float) -> Iterator[None]:
    """Ingests `paths` now, and again every so often while the context is open."""
    from losswatch.pipeline.job import ingest
    from losswatch.warehouse.store import Warehouse

    warehouse, stopped = Warehouse(location), Event()
    with progress_bar() as progress:
        first = ingest(warehouse, paths, config, progress=progress)
    report_trouble(first)
    if first.missing and not first.files_seen and not first.snapshot.parts("runs"):
        raise UsageError("There is nothing to show. Check the paths.")

    def record(problems: list[str]) -> None:
        """The pages show the problems of the last row of `nights`."""
        status = "partial" if problems else "ok"
        warehouse.append("nights", [{"started_at": datetime.now(UTC), "status": status, "problems": problems}])

    def follow(problems: list[str]) -> None:
        while not stopped.wait(seconds):
            earlier = problems
            try:
                problems = ingest(warehouse, paths, config).problems
            except LosswatchError as error:
                problems = [str(error)]
            if problems != earlier:
                say(*problems or ["The logs can be read again."])
                with suppress(LosswatchError):
                    record(problems)

    if first.problems:
        record(first.problems)
    thread = Thread(target=follow, args=(first.problems,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
