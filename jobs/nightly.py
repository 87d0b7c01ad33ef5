"""`losswatch nightly` for spark-submit: spark-submit [OPTIONS] jobs/nightly.py --config FILE"""

import sys
from pathlib import Path

# The sources beside this script would hide the installed package, which also holds the SQL.
sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != Path(__file__).resolve().parent]

from losswatch.cli.main import main  # noqa: E402

main(["nightly", *sys.argv[1:]])
