"""`losswatch ingest` for spark-submit: spark-submit [OPTIONS] jobs/ingest.py PATH... --warehouse DIR"""

import sys

from losswatch.cli.main import main

main(["ingest", *sys.argv[1:]])
