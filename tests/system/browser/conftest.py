from itertools import count

import pytest

from tests.support.pages import well_played
from tests.system.web.conftest import browser, service, visit
from tests.system.web.visitors import DESKTOP, PHONE, Visitor

__all__ = ["browser", "service", "visit"]


@pytest.fixture(scope="package")
def record():
    return well_played(7, 2)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens an exported file, offline. Any error or further request fails the test."""
    readers, numbers = [], count()

    def open_file(text, fragment="", device=DESKTOP, **settings):
        file = tmp_path / f"{next(numbers)}.html"
        file.write_text(text, encoding="utf-8")
        context = browser.new_context(offline=True, reduced_motion="reduce", **device | settings)
        readers.append(Visitor(context.new_page(), file.as_uri(), touch=device is PHONE))
        return readers[-1].open(fragment)

    yield open_file
    for reader in readers:
        reader.page.context.close()
    assert [fault for reader in readers for fault in reader.faults] == []
