"""`losswatch check`: the config rules, before any GPU time is spent."""

from __future__ import annotations

from enum import StrEnum
from itertools import groupby
from pathlib import Path
from shutil import get_terminal_size
from textwrap import TextWrapper
from typing import TYPE_CHECKING, Annotated, Any

import typer

from losswatch.cli.options import ConfigOption, FailOnOption, Format, FormatOption
from losswatch.cli.output import print_rows, printable, say
from losswatch.errors import LosswatchError, UnreadableFileError, UsageError

if TYPE_CHECKING:
    from losswatch.analysis.launches import Launch


class Toolkit(StrEnum):
    marian = "marian"
    opennmt_py = "opennmt-py"
    opennmt_tf = "opennmt-tf"
    eole = "eole"


def check(
    configs: Annotated[list[Path], typer.Argument(metavar="CONFIG", help="Trainer configs, YAML or JSON.")],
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
    from losswatch.analysis.launches import read_launch, supply_launches
    from losswatch.analysis.models import Models
    from losswatch.config import load_config

    own = load_config(config)
    flags = [_override(text) for text in overrides or []]
    paths = list(dict.fromkeys(configs))
    groups = [paths] if merge else [[path] for path in paths]
    launches = []
    for group in groups:
        try:
            launches.append(read_launch(group, toolkit and toolkit.value))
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
    models = Models(connection, own.thresholds)
    supply_launches(models, launches)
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
    except (UnreadableFileError, UnicodeError):
        options = []
    if len(options) != 1:
        raise UsageError(f"--set {key} needs the form KEY=VALUE, with a YAML value, such as accum_count=[4,8].")
    return options[0][1:]


def _add_tf_flags(launch: Launch, auto_config: bool, model_type: str | None) -> None:
    """OpenNMT-tf takes its devices, its model and most of its defaults from its command line."""
    launch.override("reported.devices", "1")
    assumed = []
    if auto_config or not launch.value("params.optimizer"):
        assumed += [] if auto_config or launch.value("auto_config") == "true" else ["--auto_config"]
        launch.override("auto_config", "true")
    if model_type:
        launch.override("model_type", model_type)
    elif launch.value("auto_config") == "true" and not launch.value("model_type"):
        assumed.append("--model_type Transformer")
        launch.override("model_type", "Transformer")
    if assumed:
        say(f"{launch.name} is read as with {' '.join(assumed)}. For another model, give --model-type.")


def _print_report(rows: list[dict[str, Any]]) -> None:
    for number, (name, group) in enumerate(groupby(rows, lambda row: row["config"])):
        batch, *problems = group
        print(("\n" if number else "") + printable(f"{name} ({batch['toolkit']})"))
        _print_labelled("batch", batch["summary"])
        for row in problems:
            place = f"{row['path']}:{row['line']}" if row["line"] else "not in the file"
            _print_labelled(row["severity"], row["summary"])
            _print_labelled("", row["advice"])
            _print_labelled("", f"{row['key']}: {row['value'] or 'unset'}  ({place}, rule {row['rule']})")
        if not problems:
            _print_labelled("ok", "No problems found.")


def _print_labelled(label: str, text: str) -> None:
    width = max(get_terminal_size((120, 24)).columns, 60)
    wrapper = TextWrapper(width, f"  {label:<10}", " " * 12, break_long_words=False, break_on_hyphens=False)
    print(wrapper.fill(printable(text)))
