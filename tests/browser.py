"""A real browser."""

import os
import shutil
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}


@contextmanager
def chromium():
    """Without Chromium a test is skipped, or fails if CI is set."""
    from playwright.sync_api import sync_playwright

    if not CHROMIUM:
        (pytest.fail if os.getenv("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@contextmanager
def browser_page():
    with chromium() as browser:
        yield browser.new_page(viewport=LAPTOP)


@pytest.fixture
def tab():
    with browser_page() as page:
        yield page
