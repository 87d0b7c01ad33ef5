"""A real browser."""

import os
import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}


@contextmanager
def browser_page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser.new_page(viewport=LAPTOP)


@pytest.fixture
def tab():
    """A tab of Chromium. Without it the test is skipped, or fails if CI is set."""
    if not CHROMIUM:
        (pytest.fail if os.getenv("CI") else pytest.skip)("Chromium is not on PATH")
    with browser_page() as page:
        yield page
