"""`losswatch check`: the config rules, before any GPU time is spent."""

from pathlib import Path
from typing import Annotated

import typer

from losswatch.cli.options import ConfigOption, FailOnOption, FormatOption, Toolkit
from losswatch.errors import LosswatchError, UnreadableFileError, UsageError
from losswatch.terminal.output import Format, print_rows, say
from losswatch.toolkits import registry

_CHECKED = registry.having("config.py")


def check(
    configs: Annotated[
        list[Path], typer.Argument(metavar="CONFIG", help="Trainer configs, or folders that hold them.")
    ],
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
    trainer_version: Annotated[
        str | None, typer.Option(metavar="VERSION", help="The trainer's release. Default: the last that fits the keys.")
    ] = None,
    fix: Annotated[
        bool, typer.Option("--fix", help="Print the corrected configs as a diff. No file is changed.")
    ] = False,
    fail_on: FailOnOption = None,
    format: FormatOption = Format.table,
    config: ConfigOption = None,
) -> None:
    """Check trainer configs before training, and show the effective batch."""
    from losswatch.checking.catalogue import release_of, version_of
    from losswatch.config import load_config
    from losswatch.pipeline.check_stage import Checker
    from losswatch.pipeline.proposals import configs_in, read_content
    from losswatch.terminal.problems import print_fixes, print_problems

    if toolkit and toolkit not in _CHECKED:
        raise UsageError(f"There are no rules for {toolkit}. Choose another --toolkit.")
    if trainer_version and not release_of(trainer_version):
        raise UsageError("--trainer-version needs the number of a release, such as 3.5.1.")
    if fix and format != Format.table:
        raise UsageError("--fix prints a diff. For the edits as data, use --format json alone.")
    own = load_config(config)
    flags = {"auto_config": "true" if auto_config else None, "model_type": model_type}
    checker = Checker(
        own.thresholds,
        own.disable,
        toolkit=toolkit and toolkit.value,
        version=trainer_version and version_of(release_of(trainer_version)),
        overrides=[option for text in overrides or [] for option in _override(text)],
        flags={flag: value for flag, value in flags.items() if value},
        devices=devices,
    )
    paths = list(dict.fromkeys(file for path in configs for file in configs_in(path)))
    groups = [paths] if merge else [[path] for path in paths]
    contents, proposals = [], []
    for group in groups:
        try:
            files = {path: read_content(path) for path in group}
            proposal, assumed = checker.proposal(files)
        except UnreadableFileError as error:
            say(f"losswatch: {error}")
            continue
        contents.append(files)
        proposals.append(proposal)
        if assumed:
            say(f"{proposal.name} is read {assumed}.")

    connection, report = checker.report(proposals)
    if fix:
        from losswatch.pipeline.fixes import fixed

        if proposals:
            print_fixes(*fixed(checker, contents, proposals, report))
    elif format == Format.table:
        print_problems(report)
    else:
        print_rows(connection.execute("from check_report"), format)

    if len(proposals) < len(groups):
        raise typer.Exit(LosswatchError.exit_status)
    if fail_on and {row["severity"] for row in report}.intersection(fail_on.and_above()):
        raise typer.Exit(1)


def _override(text: str) -> list[tuple[str, str | None]]:
    """The option of a --set, and then any remark on how its value is written."""
    from losswatch.read.options import is_remark, parse_options

    key, equals, value = text.lstrip("-").partition("=")
    try:
        options = parse_options(f"{key}: {value}", remarks=True) if equals else []
    except (UnreadableFileError, UnicodeError):
        options = []
    if sum(not is_remark(option[1]) for option in options) != 1:
        raise UsageError(f"--set {key} needs the form KEY=VALUE, with a YAML value, such as accum_count=[4,8].")
    return [option[1:] for option in options]
