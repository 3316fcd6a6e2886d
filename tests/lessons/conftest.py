"""A test file here is named after its lesson, and holds the lesson's prose to what is measured."""

import numpy as np
import pytest

import chapter3lib as c3
from chapter3lib.app.course import tagged
from tests.formulas import is_zero, parse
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


@pytest.fixture(scope="module")
def edited(cells):
    """`edited(old, new)` is the function in the lesson's `function` cell, after that edit."""
    (cell,) = [cell for cell in cells if tagged(cell, "function")]

    def edited(old, new, **more_names):
        assert old in cell.source
        exec(cell.source.replace(old, new), names := {"np": np, "c3": c3, **more_names})
        return list(names.values())[-1]

    return edited


@pytest.fixture(scope="module")
def formula(says):
    """The SymPy expression of some LaTeX, which must stand in the lesson letter for letter."""

    def formula(latex, **meanings):
        says(latex)
        return parse(latex, **meanings)

    return formula


@pytest.fixture(scope="module")
def holds(says):
    """`holds("a = b = c")` fails unless the lesson shows that chain, and each step is true."""

    def holds(latex, **meanings):
        says(latex)
        first, *others = (parse(side, **meanings) for side in latex.split("="))
        assert others and all(is_zero(first - other) for other in others), latex
        return first

    return holds
