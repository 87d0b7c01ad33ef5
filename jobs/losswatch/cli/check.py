"""`losswatch check`: the config rules, before any GPU time is spent."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from losswatch.cli.options import ConfigOption, FailOnOption, Format, FormatOption
from losswatch.cli.output import print_rows, printable, say
from losswatch.errors import LosswatchError, UnreadableFileError, UsageError

if TYPE_CHECKING:
    from losswatch.analysis.config_inputs import Launch
    from losswatch.formats.options import Option


class Toolkit(StrEnum):
    marian = "marian"
    opennmt_py = "opennmt-py"
    opennmt_tf = "opennmt-tf"
    eole = "eole"


def check(
    configs: Annotated[list[Path], typer.Argument(metavar="CONFIG...", help="Trainer configs, YAML or JSON.")],
    toolkit: Annotated[Toolkit | None, typer.Option(help="The trainer, for a file whose keys do not tell.")] = None,
    devices: Annotated[
        int | None, typer.Option(min=1, help="GPUs, if the trainer's command line sets them, as --num_gpus does.")
    ] = None,
    auto_config: Annotated[bool, typer.Option("--auto-config", help="OpenNMT-tf will run with --auto_config.")] = False,
    model_type: Annotated[
        str | None, typer.Option(metavar="NAME", help="OpenNMT-tf's --model_type. Under auto_config: Transformer.")
    ] = None,
    overrides: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="An option from the trainer's command line.")
    ] = None,
    merge: Annotated[bool, typer.Option("--merge", help="The files are parts of one config. Later ones win.")] = False,
    fail_on: FailOnOption = None,
    format: FormatOption = Format.table,
    config: ConfigOption = None,
) -> None:
    """Check trainer configs before training, and show the effective batch."""
    import duckdb

    from losswatch.analysis.checks import build_config_problems
    from losswatch.analysis.config_inputs import supply_launches
    from losswatch.analysis.models import Models
    from losswatch.config import load_config

    own = load_config(config)
    flags = [_override(text) for text in overrides or []]
    paths = list(dict.fromkeys(configs))
    groups = [paths] if merge else [[path] for path in paths]
    launches = []
    for group in groups:
        try:
            launches.append(_read(group, toolkit and toolkit.value))
        except UnreadableFileError as error:
            say(f"losswatch: {error}")
    for launch in launches:
        for key, value in flags:
            launch.override(key, value)
        if launch.toolkit == Toolkit.opennmt_tf:
            _add_tf_flags(launch, auto_config, model_type)
        if devices:
            launch.override("reported.devices", str(devices))

    connection = duckdb.connect()
    supply_launches(connection, launches)
    models = Models(connection, own.thresholds)
    build_config_problems(models, own.disable)
    models.build("check_report")
    result = connection.execute("from check_report")
    if format == Format.table:
        names = [column[0] for column in result.description]
        _print_report([dict(zip(names, row, strict=True)) for row in result.fetchall()])
    else:
        print_rows(result, format)

    if len(launches) < len(groups):
        raise typer.Exit(LosswatchError.exit_status)
    found = {severity for (severity,) in connection.execute("select severity from config_problems").fetchall()}
    if fail_on and found.intersection(fail_on.and_above()):
        raise typer.Exit(1)


def _override(text: str) -> tuple[str, str | None]:
    from losswatch.formats.options import parse_options

    key, equals, value = text.lstrip("-").partition("=")
    try:
        options = parse_options(f"{key}: {value}") if equals else []
    except UnreadableFileError:
        options = []
    if len(options) != 1:
        raise UsageError(f"--set {key} needs the form KEY=VALUE, with a YAML value, such as accum_count=[4,8].")
    return options[0][1:]


def _read(paths: list[Path], toolkit: str | None) -> Launch:
    """One launch from the parts of its config. A part that does not name its toolkit is read as the others are."""
    from losswatch.analysis.config_inputs import Launch

    parts = [_read_part(path, toolkit) for path in paths]
    name = " + ".join(map(str, paths))
    toolkit = next((part[0] for part in parts if part), None)
    if toolkit is None:
        raise UnreadableFileError(
            f"{name} has no training options of Marian, OpenNMT or Eole. If it is such a config, name its --toolkit."
        )
    launch = Launch(name, toolkit)
    for path, part in zip(paths, parts, strict=True):
        _, options = part or _read_part(path, toolkit) or (toolkit, [])
        launch.add_file(str(path), options)
    if not launch.options:
        raise UnreadableFileError(f"{name} sets no options. Check that it was saved.")
    return launch


def _read_part(path: Path, toolkit: str | None) -> tuple[str, list[Option]] | None:
    from losswatch.formats.config_file import read_config
    from losswatch.formats.options import MAX_CONFIG_BYTES

    try:
        with path.open("rb") as file:
            return read_config(file.read(MAX_CONFIG_BYTES + 1), toolkit)
    except OSError as error:
        raise UnreadableFileError(f"{path}: {error.strerror}. Give the path of a config file.") from None
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{path}: {error}.") from None


def _add_tf_flags(launch: Launch, auto_config: bool, model_type: str | None) -> None:
    launch.override("reported.devices", "1")
    if model_type:
        launch.override("model_type", model_type)
    in_file = launch.options.get("auto_config", {}).get("value") == "true"
    if not (auto_config or in_file):
        if "params.optimizer" in launch.options:
            return
        say(f"{launch.name} sets no optimizer, so it is read as with --auto-config.")
    launch.override("auto_config", "true")
    if "model_type" not in launch.options:
        say(f"{launch.name} is read as for a Transformer. For another model, give --model-type.")
        launch.override("model_type", "Transformer")


def _print_report(rows: list[dict[str, Any]]) -> None:
    from itertools import groupby
    from shutil import get_terminal_size
    from textwrap import fill

    def show(label: str, text: str) -> None:
        width = max(get_terminal_size((120, 24)).columns, 60)
        indents = f"  {label:<10}", " " * 12
        print(
            fill(
                printable(text),
                width,
                initial_indent=indents[0],
                subsequent_indent=indents[1],
                break_on_hyphens=False,
                break_long_words=False,
            )
        )

    for number, (name, group) in enumerate(groupby(rows, lambda row: row["config"])):
        batch, *problems = group
        print(("\n" if number else "") + printable(f"{name} ({batch['toolkit']})"))
        show("batch", batch["summary"])
        for row in problems:
            place = f"{row['path']}:{row['line']}" if row["line"] else "not in the file"
            show(row["severity"], row["summary"])
            show("", row["advice"])
            show("", f"{row['key']}: {row['value'] or 'unset'}  ({place}, rule {row['rule']})")
        if not problems:
            show("ok", "No problems found.")
