import re
import tomllib

from losswatch.warehouse.schema import tables, views
from tests import ROOT


def test_sql_lines_are_no_longer_than_those_of_python():
    limit = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["ruff"]["line-length"]
    lengths = {
        f"{file.relative_to(ROOT)}:{number}": len(line)
        for folder in ("sql", "dashboards", "jobs")
        for file in (ROOT / folder).rglob("*.sql")
        for number, line in enumerate(file.read_text().splitlines(), 1)
    }
    assert lengths
    assert [place for place, length in lengths.items() if length > limit] == []


def test_no_common_table_takes_the_name_of_a_public_table_or_view():
    taken = re.compile(rf"^(?:with (?:recursive )?)?({'|'.join([*tables(), *views()])}) as ", re.MULTILINE)
    files = (file for folder in ("sql", "dashboards", "jobs") for file in (ROOT / folder).rglob("*.sql"))
    assert [(file.name, name) for file in files for name in taken.findall(file.read_text())] == []
