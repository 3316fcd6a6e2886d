import os

import pytest


@pytest.fixture(scope="session")
def missing():
    """Call with the reason when a program is not installed: a skip, or in CI a failure."""
    return pytest.fail if os.environ.get("CI") else pytest.skip
