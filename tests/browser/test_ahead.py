"""Drawing ahead: it answers without the kernel, costs nothing when idle, and never mixes states."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.test_machinery import notebook_of
from tools.browser import PANEL, box

# The picture is one flat colour that spells out the state, as do the numbers and the code.
SPELT = """import time, numpy as np, chapter3lib as c3
from types import SimpleNamespace
drawn = []
def scenery(figure, menu):
    return figure.add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
def draw(ax, a, b, menu, points):
    drawn.append((a, b))
    time.sleep(0.004 * ((a + b) % 5))
    state = [a, b, 10 * menu + (len(points.y) + int(5 * points.X[0, 0])) % 10]
    ax.fill([-1, 2, 2, -1], [-1, -1, 2, 2], color=np.multiply(state, 10 / 255))
    return c3.Readout({"state": str(state)}, str(state))
def start():
    return SimpleNamespace(X=[[0.3, 0.5], [0.7, 0.7]], y=np.zeros(2, int), class_names=["a"])
controls = {"a": c3.Slider("a", 0, 24, 5), "b": c3.Slider("b", 0, 24, 5)}
controls |= {"menu": c3.Choice("menu", [0, 1], 0), "points": c3.Points(start)}
(panel := c3.Panel(scenery, draw, controls, alt="A colour.", size=(500, 200)))"""
WATCH = """node => {
    const canvas = node.querySelector("canvas"), text = name => node.querySelector(name).textContent;
    [window.mixed, window.states] = [[], new Set()];
    (function look() {
        const colour = [...canvas.getContext("2d").getImageData(99, 99, 1, 1).data].slice(0, 3);
        const spelt = `[${colour.map(part => Math.round(part / 10)).join(", ")}]`;
        if (spelt !== text("dd") || spelt !== text(".c3-code")) mixed.push([spelt, text("dd")]);
        states.add(spelt);
        requestAnimationFrame(look);
    })();
}"""
KEEP_MOVING = """slider => void (window.moving = setInterval(() => {
    slider.value = (slider.valueAsNumber + 1) % 20;
    slider.dispatchEvent(new Event("input"));
}, 30))"""
# A state may be kept in two sizes: a frame's name ends with its scale, and whether it is narrow.
STATES = "new Set([...chapter3.kept.keys()].map(name => name.split(' ', 2).join())).size"
COARSE_KEPT = f"{STATES} >= 27"  # of 49, while the panel is untouched
ALL_KEPT = f"{STATES} >= 38"  # with every stop of the first slider


def test_kept_frames_need_no_kernel_and_an_idle_panel_asks_for_nothing(lab):
    name = notebook_of(lab, "ahead.ipynb", [SPELT, *["1"] * 40])
    with lab.slowly() as (far, relay), far.open(name) as notebook:
        notebook.command("notebook:run-cell")
        page, panel = notebook.page, next(notebook.panels())
        page.wait_for_function(COARSE_KEPT)

        def draws_nothing():
            page.wait_for_timeout(700)
            count = notebook.evaluate("len(drawn)")
            page.wait_for_timeout(700)
            return notebook.evaluate("len(drawn)") == count

        assert draws_nothing()
        assert notebook.evaluate("panel.values['a'], len(drawn) < 33") == "(5, True)"
        panel.sliders[0].hover()
        page.wait_for_function(ALL_KEPT)
        relay.cut = True
        for key, state in (("End", "[24, 5, 3]"), ("ArrowLeft", "[23, 5, 3]")):
            panel.sliders[0].get_by_role("slider").press(key)
            expect(panel.node.locator("dd")).to_have_text(state)
        relay.cut = False
        panel.rest()
        assert notebook.evaluate("panel.values['a']") == "23"

        page.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTo(0, 1100)")
        page.wait_for_timeout(300)
        notebook.evaluate("panel.set(b=0) or drawn.clear()")
        assert draws_nothing() and int(notebook.evaluate("len(drawn)")) < 3
        notebook.show_cell(0)
        page.wait_for_function(COARSE_KEPT)


def test_a_neighbour_stops_drawing_ahead_while_a_hand_moves(lab):
    neighbour = """others = []
def slowly(ax, a):
    others.append(a), time.sleep(0.02)
    return c3.Readout()
sliders = {f"{i}": c3.Slider("n", 0, 100, 5) for i in range(2)} | {"a": c3.Slider("a", 0, 100, 5)}
c3.Panel(lambda figure: figure.add_subplot(), slowly, sliders, alt="Empty.", size=(500, 100))"""
    cell = f"{SPELT}\ndisplay(panel)\n{neighbour}"
    with lab.open(notebook_of(lab, "neighbours.ipynb", [cell, "1"])) as notebook:
        notebook.command("notebook:run-cell")
        page, first = notebook.page, next(notebook.panels())
        expect(page.locator(".c3-panel").last).to_be_in_viewport()
        page.wait_for_function(COARSE_KEPT)
        page.locator(".c3-slider").last.hover()
        page.wait_for_function(f"{STATES} > 30")  # so the neighbour is at work
        first.sliders[0].get_by_role("slider").evaluate(KEEP_MOVING)
        page.wait_for_timeout(500)
        count = int(notebook.evaluate("len(others)"))
        page.wait_for_timeout(700)
        assert int(notebook.evaluate("len(others)")) <= count + 2 < 150
        page.evaluate("clearInterval(moving)")
        page.wait_for_function(f"{STATES} >= 180")


@pytest.mark.parametrize("seed", range(2))
def test_picture_numbers_and_code_are_of_one_state_whatever_happens(lab, seed):
    rng, name = random.Random(seed), notebook_of(lab, f"random{seed}.ipynb", [SPELT])
    with lab.slowly() as (far, relay), far.open(name) as notebook:
        notebook.run_all()
        page, panel = notebook.page, next(notebook.panels())
        panel.node.evaluate(WATCH)
        area = box(panel.picture)

        def spot():
            return area["x"] + rng.uniform(20, 480), area["y"] + rng.uniform(20, 180)

        def from_python(code):
            kernel = f"{PANEL}.sessionContext.session.kernel"
            page.evaluate(f"code => void {kernel}.requestExecute({{code, silent: true}})", code)

        moves = [
            *[lambda: panel.drag_slider(rng.choice(panel.sliders), rng.random())] * 3,
            lambda: rng.choice(panel.sliders).get_by_role("slider").press("ArrowRight"),
            lambda: panel.node.get_by_label("menu", exact=True).select_option(
                index=rng.randrange(2)
            ),
            lambda: panel.drag(panel.grips()[0], spot()),
            lambda: page.mouse.click(*spot()),
            lambda: from_python(f"panel.set(a={rng.randrange(25)})"),
            lambda: from_python("panel.reset()"),
            lambda: panel.node.get_by_role("button", name="Reset").click(),
            lambda: page.wait_for_timeout(rng.uniform(0, 400)),
        ]
        for _ in range(9):
            relay.trip = rng.choice([0, 0.03, 0.2])
            for _ in range(rng.randint(1, 7)):
                rng.choice(moves)()
            notebook.evaluate("0")  # so that the changes from Python have arrived
            shown = panel.rest()["readout"]
            a, b = (field.input_value() for field in panel.node.locator(".c3-value").all())
            menu = panel.node.get_by_label("menu", exact=True).input_value()
            assert notebook.evaluate("[*panel.values.values()][:3]") == f"[{a}, {b}, {menu}]"
            assert shown.endswith(notebook.evaluate("panel.readout.code").strip("'"))
            assert shown.startswith(f"state[{a}, {b}, ")
        assert page.evaluate("[mixed, states.size > 10]") == [[], True] and not notebook.problems
