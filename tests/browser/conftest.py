import pytest


@pytest.fixture(scope="session")
def lab(chromium):
    with chromium.running_lab() as lab:
        yield lab


@pytest.fixture(scope="session")
def site(tmp_path_factory, node):
    from tests import small_site

    return small_site.write(tmp_path_factory.mktemp("web"))
