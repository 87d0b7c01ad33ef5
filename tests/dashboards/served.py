"""The real command in a process of its own, and a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}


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


@contextmanager
def browser_page():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser.new_page(viewport=LAPTOP)
