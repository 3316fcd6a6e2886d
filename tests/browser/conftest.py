import pytest


@pytest.fixture(scope="session")
def lab(chromium):
    with chromium.running_lab() as lab:
        yield lab
