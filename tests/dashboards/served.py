"""The real command in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(*arguments, setup="", **options):
    """Yields the dashboard's URL and its process. `setup` is Python for that process to run first."""
    script = f"{setup}\nfrom losswatch.cli.main import main\nmain()"
    command = [sys.executable, "-c", script, "dashboard", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            said = ""
            while not (url := re.search(r"http://\S+/", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield url[0], process
        finally:
            process.terminate()
            sys.stderr.write(process.communicate()[1])
