"""`losswatch check`: the config rules, before any GPU time is spent."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from losswatch.cli.options import ConfigOption, FailOnOption, FormatOption, Toolkit
from losswatch.errors import LosswatchError, UnreadableFileError, UsageError
from losswatch.terminal.output import Format, print_rows, say
from losswatch.toolkits import registry

_CHECKED = registry.having("config.py")


def check(
    configs: Annotated[list[Path], typer.Argument(metavar="CONFIG", help="Trainer configs, YAML or JSON.")],
    toolkit: Annotated[
        Toolkit | None,
        typer.Option(metavar="NAME", help=f"For a file whose keys do not tell: {', '.join(_CHECKED)}."),
    ] = None,
    devices: Annotated[
        int | None, typer.Option(min=1, help="GPUs, if the trainer's command line sets them, as --num_gpus does.")
    ] = None,
    auto_config: Annotated[
        bool, typer.Option("--auto-config", help="The trainer will run with --auto_config.")
    ] = False,
    model_type: Annotated[
        str | None, typer.Option(metavar="NAME", help="The trainer's --model_type. Under auto_config: Transformer.")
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
    from losswatch.analysis.records import records
    from losswatch.config import load_config
    from losswatch.pipeline.checks import build_config_problems
    from losswatch.pipeline.proposals import read_proposal, supply_proposals
    from losswatch.pipeline.stage import Models
    from losswatch.pipeline.stages import CHECK
    from losswatch.terminal.problems import print_problems
    from losswatch.warehouse.connect import define_macros, new_connection

    if toolkit and toolkit not in _CHECKED:
        raise UsageError(f"There are no rules for {toolkit}. Choose another --toolkit.")
    own = load_config(config)
    settings = [_override(text) for text in overrides or []]
    flags = {"auto_config": "true" if auto_config else None, "model_type": model_type}
    paths = list(dict.fromkeys(configs))
    groups = [paths] if merge else [[path] for path in paths]
    proposals = []
    for group in groups:
        try:
            proposals.append(read_proposal(group, toolkit and toolkit.value))
        except UnreadableFileError as error:
            say(f"losswatch: {error}")
    for proposal in proposals:
        for key, value in settings:
            proposal.override(key, value)
        if assumed := proposal.add_flags({flag: value for flag, value in flags.items() if value}):
            say(f"{proposal.name} is read {assumed}.")
        if devices:
            proposal.override("reported.devices", str(devices))

    connection = new_connection()
    define_macros(connection)
    models = Models(replace(CHECK, toolkits=frozenset(one.toolkit for one in proposals)), connection, own.thresholds)
    supply_proposals(models, proposals)
    build_config_problems(models, own.disable)
    models.build("check_report")
    if format == Format.table:
        print_problems(records(connection, "from check_report"))
    else:
        print_rows(connection.execute("from check_report"), format)

    if len(proposals) < len(groups):
        raise typer.Exit(LosswatchError.exit_status)
    found = {severity for (severity,) in connection.execute("select severity from config_problems").fetchall()}
    if fail_on and found.intersection(fail_on.and_above()):
        raise typer.Exit(1)


def _override(text: str) -> tuple[str, str | None]:
    from losswatch.read.options import parse_options

    key, equals, value = text.lstrip("-").partition("=")
    try:
        options = parse_options(f"{key}: {value}") if equals else []
    except (UnreadableFileError, UnicodeError):
        options = []
    if len(options) != 1:
        raise UsageError(f"--set {key} needs the form KEY=VALUE, with a YAML value, such as accum_count=[4,8].")
    return options[0][1:]
