"""The Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium(*flags):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    assert program, "this needs chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)
