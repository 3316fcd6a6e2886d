"""A test file here is named after its lesson, and holds the lesson's prose to what is measured."""

import pytest

from tests.helpers import ROOT
from tools.build_notebooks import read_source


@pytest.fixture(scope="module")
def cells(request):
    return read_source(ROOT / "notebooks/src" / request.path.name.removeprefix("test_")).cells


@pytest.fixture(scope="module")
def says(cells):
    """`says(f"the width is {width:.2f}")` fails unless the lesson has those very words."""
    text = " ".join(" ".join(cell.source for cell in cells).split())

    def says(*phrases):
        for phrase in phrases:
            if phrase not in text:
                pytest.fail(f"The lesson does not say: {phrase}")

    return says


@pytest.fixture(scope="module")
def read():
    """`read(panel, C=10)` resets the panel, sets its controls, and returns the readout."""

    def read(panel, **values):
        panel.reset()
        panel.set(**values)
        return panel.readout.numbers

    return read
