"""Runs the commands in a JSON file and opens every page, in a process whose losswatch has the toy toolkit."""

import json
import sys
from pathlib import Path

from losswatch.dashboards.app import _PAGES
from tests.commands import call
from tests.dashboards.conftest import Site

folder = Path(sys.argv[1])
seen = {name: call(*arguments) for name, arguments in json.loads((folder / "commands.json").read_text()).items()}
site = Site(folder)
for name in _PAGES:
    page = site.open(name, **({"run": site.run_id("crashed")} if name == "run" else {}))
    tables = [table.value.to_csv() for table in page.app.dataframe]
    seen[f"page {name}"] = [0, "\n".join([page.text, *page.titles, *tables]), ""]
(folder / "seen.json").write_text(json.dumps(seen))
