import tomllib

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
