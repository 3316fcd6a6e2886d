import gc
import os
import shutil
import signal
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests run in parallel already
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

# A job that a shell starts in the background ignores interrupts, and some tests wait for one.
signal.signal(signal.SIGINT, signal.default_int_handler)
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def missing():
    """Call with the reason when a program is not installed: a skip, or in CI a failure."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def chromium(missing):
    """`tools.browser`, once Chromium is known to be there."""
    from tools import browser

    if not browser.find_chromium():
        missing(browser.HOW_TO_GET)
    return browser


@pytest.fixture(scope="session")
def node(missing):
    """For a test that exports the site or the slides."""
    if not shutil.which("npm"):
        missing("The exports need Node.js, with npm.")


@pytest.fixture(scope="session")
def sandboxed(missing):
    """For a test that runs students' code in the sandbox."""
    from chapter3lib.app.running import sandbox

    if sandbox.problem():
        (missing if sys.platform == "linux" else pytest.skip)(sandbox.problem())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook's cells share a kernel, so they must go to one worker, in order. Of the tests in
    a browser, only the one lesson is quick."""
    for item in items:
        if item.path.parent.name == "browser" and item.path.name != "test_lessons.py":
            item.add_marker(pytest.mark.thorough)
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_collection_finish():
    """What is loaded by now stays to the end, so no collection need look through it again."""
    gc.freeze()
