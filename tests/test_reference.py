"""Keeps the generated reference in docs/ current. To rewrite it: python -m tests.test_reference."""

import re

import pytest
import typer

from losswatch.analysis.catalog import catalog
from losswatch.analysis.queries import queries
from losswatch.cli.main import make_app
from losswatch.cli.shell import HELP
from losswatch.warehouse import schema
from tests import ROOT

COMMAND = "python -m tests.test_reference"
PYTHON_TYPE = re.compile(r" <(str|path|list\[\w+\])>")


def table(header, rows):
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in [header, *rows]]
    return f"| {lines[0]} |\n{'|---' * len(header)}|\n" + "".join(f"| {line} |\n" for line in lines[1:])


def first_sentence(text):
    return re.split(r"(?<=\.)\s", text)[0]


def tables_page():
    index = [
        (f"[`{name}`](#{name})", "view" if name in schema.views() else "table", first_sentence(relation.description))
        for name, relation in catalog().items()
    ]
    page = (
        f"# Tables\n\nGenerated from sql/tables/ and sql/views/ by `{COMMAND}`. [sql.md](sql.md) shows how to query "
        f"them. What a log does not tell is NULL.\n\n{table(['Name', 'Kind', 'Holds'], index)}"
    )
    for name, relation in catalog().items():
        own = {column.name for column in (schema.tables() | schema.views())[name].columns}
        rows = [(f"`{c.name}`", c.type, c.description) for c in relation.columns if c.name in own]
        passed = ", ".join(f"`{column.name}`" for column in relation.columns if column.name not in own)
        page += f"\n## {name}\n\n{relation.description}\n\n{table(['Column', 'Type', 'Meaning'], rows)}"
        page += f"\nAlso, as in its table: {passed}.\n" if passed else ""
    return page


def commands_page():
    commands = typer.main.get_command(make_app()).commands
    index = [(f"[`{name}`](#{name})", first_sentence(command.help)) for name, command in commands.items()]
    statuses = [
        ("0", "Done"),
        ("1", "A finding met `--fail-on`, or a condition of `gate` is not met"),
        ("2", "The command, its options, its config or its SQL are wrong"),
        ("3", "The job failed"),
        ("141", "The reader closed the pipe"),
    ]
    page = (
        f"# Commands\n\nGenerated from the commands' own help by `{COMMAND}`. Data goes to stdout, and progress and "
        f"messages to stderr.\n\n{table(['Command', 'Does'], index)}\n{table(['Exit status', 'Meaning'], statuses)}"
    )
    for name, command in commands.items():
        context = typer.Context(command)
        records = filter(None, (parameter.get_help_record(context) for parameter in command.params))
        rows = [(f"`{PYTHON_TYPE.sub('', usage)}`", " ".join(meaning.split())) for usage, meaning in records]
        usage = " ".join(["losswatch", name, *command.collect_usage_pieces(context)])
        usage = re.sub(r"(?<=\.\.\.)([]}])\.\.\.", r"\1", usage).replace("{", "").replace("}", "")
        page += f"\n## {name}\n\n    {usage}\n\n{command.help}\n\n{table(['Argument or option', 'Meaning'], rows)}"
    return page


def sql_page():
    def parameter(p):
        return f"`{p.name}{'' if p.default is None else f'={p.default}'}`: {p.description}"

    ready_made = [
        (f"`{name}`", query.description, " ".join(parameter(p) for p in query.parameters if p.name != "run"))
        for name, query in queries().items()
    ]
    page = (ROOT / "docs" / "sql.md").read_text()
    for new in [
        table(["Query", "Answers", "Other parameters"], ready_made),
        table(["Type", "To"], [(f"`{typed}`", effect) for typed, effect in HELP.items()]),
    ]:
        old = re.search(rf"^{re.escape(new.splitlines()[0])}\n(\|.*\n)+", page, re.MULTILINE)
        page = page.replace(old[0], new)
    return page


PAGES = {"tables.md": tables_page, "commands.md": commands_page, "sql.md": sql_page}


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_current(name):
    assert (ROOT / "docs" / name).read_text() == PAGES[name](), f"Run: {COMMAND}"


if __name__ == "__main__":
    for name, page in PAGES.items():
        (ROOT / "docs" / name).write_text(page())
