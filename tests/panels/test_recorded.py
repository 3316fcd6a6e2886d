"""Every panel gives the numbers that it gave in the second release, at the values that its lesson
names and at a few others. Its leading picture is large."""

import json

import pytest

from tests.helpers import ROOT
from tools.catalogue import all_panels

PANELS = all_panels()
RECORD = json.loads((ROOT / "tests/release/second/panels.json").read_text("utf-8"))
LEAST = 400  # pixels
SMALLER = {  # panels with no plot that can be so large, and why
    "your_own_data.regions": "it compares two models' regions, side by side and at one size",
    "multiclass.strategies": "it compares two square pictures, side by side and at one size",
}
# The record starts from these values, where a panel now opens at others.
RECORDED_OPENING = {"text.path": {"C": 0.003}}


@pytest.mark.parametrize("name", RECORD)
def test_its_numbers_and_its_size(name):
    panel = PANELS[name]()
    opening = panel.values | RECORDED_OPENING.get(name, {})
    plots = [ax for ax in panel.canvas.figure.axes if ax.get_subplotspec()]
    lead = max(plots, key=lambda ax: ax.bbox.width * ax.bbox.height)
    width, height = lead.bbox.size.round()
    # A wide picture with equal scales cannot be as tall, and a tall one cannot be as wide.
    shaped = lead.get_aspect() == 1 and (width >= 1.15 * LEAST or height >= 1.05 * LEAST)
    assert min(width, height) >= LEAST or shaped or name in SMALLER, (width, height)
    assert panel.size[1] <= 560  # so that the controls and the numbers are in view with it
    for values, numbers in RECORD[name]:
        panel.set(**{n: v for n, v in opening.items() if n in RECORD[name][-1][0]} | values)
        assert numbers.items() <= panel.readout.numbers.items(), values
        for handle in values.keys() - RECORD[name][-1][0].keys():
            panel.set(**{handle: opening[handle]})
