"""These end with their module, since a process can have only one Playwright at a time."""

import pytest


@pytest.fixture(scope="module")
def lab(chromium):
    with chromium.running_lab() as lab:
        yield lab


@pytest.fixture(scope="module")
def browser(chromium):
    with chromium.offline_chromium() as browser:
        yield browser
