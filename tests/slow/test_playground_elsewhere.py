"""The playground in Firefox and in WebKit."""

import pytest

from tests.site_checks import served
from tools import other_browsers
from tools.other_browsers import drag, find, until
from tools.playground import write_alone


@pytest.fixture(scope="module")
def site(tmp_path_factory, node):
    write_alone(folder := tmp_path_factory.mktemp("web") / "site")
    return folder


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_dragged_point_moves_the_margin(site, missing, name):
    if other_browsers.lacking(name):
        missing(other_browsers.lacking(name))
    with served(site) as root, other_browsers.browser(name) as page:
        page.get(f"{root}/playground.html#model=linear&data=empty&C=100&add=-2,0,0;0,0,1")
        margin = "[data-exact=true] #numbers div:last-child dd"
        assert find(page, margin).text == "1.000"
        drag(find(page, "#points"), (0.5, 0.5), (5 / 6, 0.5))
        until(page, "location.hash.includes('pick=1') && !location.hash.includes(';0,0,1')")
        assert float(find(page, margin).text) == pytest.approx(2, abs=0.03)
