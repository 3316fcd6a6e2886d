"""Finds every panel, and drives every control, through the widgets that a browser would use."""

import random
import re

import numpy as np
import pytest
from matplotlib.text import Text

import chapter3lib as c3
from chapter3lib.live.controls import Slider
from chapter3lib.live.panel import Readout
from chapter3lib.live.pointer import grips
from tests.helpers import ROOT, Browser
from tests.panels.test_scripts import check_script
from tools.catalogue import all_panels

PANELS = all_panels()


def look(panel):
    assert panel.message == ""
    shown = " ".join(panel.readout.numbers.values())
    assert "nan" not in shown.split() and "np.float" not in shown + panel.readout.code
    assert 1 <= len(panel.readout.numbers) <= 6
    return hash(panel.image.tobytes()), shown, panel.readout.code


def assert_nothing_is_clipped(panel):
    figure = panel.canvas.figure
    drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert drawn.x0 > -0.01 and drawn.y0 > -0.01, "a label is cut off"
    assert drawn.x1 < width + 0.01 and drawn.y1 < height + 0.01, "a label is cut off"


def drive(panel, at_rest=lambda: None):
    """`at_rest` is called in the opening state, and in several others."""
    page, rng, opening = Browser(panel), random.Random(0), look(panel)
    assert_nothing_is_clipped(panel)
    at_rest()
    stops = {name: panel.controls[name].stops() for name in page.inputs}

    for name, values in stops.items():
        is_menu = page.inputs[name].describe()["kind"] != "slider"
        seen = set()
        # A menu of a table's columns is long, and its entries are all alike.
        for value in values if is_menu and len(values) <= 20 else (values[0], values[-1]):
            page.move(**{name: value})
            assert panel.values[name] == value
            picture, numbers, _ = look(panel)  # the line of code may merely echo the control
            seen.add((picture, numbers, panel.readout.note))
            if is_menu:
                assert_nothing_is_clipped(panel)
        assert len(seen) > 1, f"{name} is wired to nothing"
        page.ask("reset")
    assert look(panel) == opening

    for turn in range(8):  # the corners are where solvers break, so half of the picks are ends
        panel.set(
            **{n: rng.choice(v if rng.random() < 0.5 else [v[0], v[-1]]) for n, v in stops.items()}
        )
        look(panel)
        if turn < 4:
            at_rest()
        names = [name for name, _, _ in grips(panel)]
        for name in dict.fromkeys(names):
            grip = names.index(name) + rng.randrange(names.count(name))
            page.edit(grip=grip, to=[rng.uniform(-0.2, 1.2), rng.uniform(-0.2, 1.2)])
            look(panel)
    page.ask("reset")
    assert look(panel) == opening

    for _ in range(2):  # a point is added, and another is removed
        if places := [place for *_, place in grips(panel)]:
            near = [part + rng.uniform(-0.03, 0.03) for part in rng.choice(places)]
            page.edit(to=near, label=(page.frame["classes"] or [[0]])[0][0])
            page.edit(grip=len(places) - 1)
        panel.set(**{name: rng.choice(stops[name]) for name in stops if not panel.rebuilds(name)})
        at_rest()
    page.ask("reset")
    assert look(panel) == opening
    panel.close()


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.thorough
def test_every_control_and_the_code_that_is_copied(name, capsys):
    panel = PANELS[name]()
    assert len(panel.alt) > 40
    if panel.readout.code:
        compile(panel.readout.code, name, "exec")
    drive(panel, lambda: check_script(panel, capsys))


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.thorough
def test_a_frame_depends_on_the_values_alone(name):
    """The browser keeps frames by their values, and shows a draft's numbers as the true ones."""
    panel, rng = PANELS[name](), random.Random(1)
    page = Browser(panel)
    sliders = {n: c.stops() for n, c in page.inputs.items() if c.describe()["kind"] == "slider"}
    states = [{n: rng.choice(stops) for n, stops in sliders.items()} for _ in range(3)]

    def draft(state):
        panel.change(state, draft=True)
        return look(panel), panel.readout

    first = list(map(draft, states))
    for state, (seen, readout) in reversed(list(zip(states, first))):
        panel.set(**state)
        assert {
            k: v for k, v in readout.numbers.items() if v != "…"
        }.items() <= panel.readout.numbers.items()
        assert readout.code == panel.readout.code and draft(state)[0] == seen


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.thorough
def test_on_a_phone_the_text_is_whole_and_legible(name):
    panel = PANELS[name]()
    Browser(panel).ask("rest", narrow=True)
    look(panel)
    assert panel.image.width == 360 and panel.image.height < 1000
    texts = [text for text in panel.canvas.figure.findobj(Text) if text.get_text()]
    assert min(text.get_fontsize() for text in texts) >= 8  # points: 11 pixels
    assert_nothing_is_clipped(panel)
    texts = [
        text for text in panel.canvas.figure.findobj(Text) if text.get_visible() and text.get_text()
    ]
    assert min(text.get_fontsize() for text in texts) * 100 / 72 >= 11  # pixels, of 360


def test_explore_is_driven_too():
    iris = c3.datasets.iris()
    drive(
        c3.explore(
            c3.SVC(), iris.X, iris.y, C=(0.01, 100), gamma=(0.01, 100), kernel=["rbf", "linear"]
        )
    )


def test_the_panels_found_are_exactly_those_that_the_lessons_show():
    shown = set()
    for path in (ROOT / "notebooks/src").glob("[0-9]*.py"):
        names = re.findall(r"^panels\.(\w+)\(", path.read_text(encoding="utf-8"), re.M)
        shown |= {f"{path.stem[3:]}.{name}" for name in names}
    assert shown and set(PANELS) == shown


@pytest.mark.parametrize(
    "line",
    [lambda a: [0, 1 / (a - 10)], lambda a: [0, np.log(a)], lambda a: [0, 1]],
    ids=["raises at one end", "warns at one end", "ignores its slider"],
)
def test_a_broken_drawing_function_fails(line):
    def draw(ax, a):
        ax.plot([0, 1], line(a))
        return Readout({"n": "1"}, f"a = {a}")

    panel = c3.Panel(lambda figure: figure.subplots(), draw, {"a": Slider("a", 0, 10, 5)}, alt="")
    with pytest.raises(AssertionError):
        drive(panel)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "lesson",
    ["perceptron", "log_likelihood", "constrained_optimization", "svm_dual_smo", "kernel_methods"],
)
def test_sliders_that_count_steps_can_play(lesson):
    counts = re.compile("step|step number|update|epoch|restarts")
    panels = [make() for name, make in PANELS.items() if name.startswith(lesson)]
    found = [
        c for p in panels for c in p.controls.values() if counts.fullmatch(getattr(c, "label", ""))
    ]
    assert found and all(control.play for control in found)
