import os

import pytest

from tools.browser import HOW_TO_GET, find_chromium, running_lab


@pytest.fixture(scope="session")
def lab():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET)
    with running_lab() as lab:
        yield lab
