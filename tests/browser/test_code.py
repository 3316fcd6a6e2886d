"""Show code, a learner's own function, the spoken readout, and panels among ipywidgets."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_lessons import CUT_OFF
from tests.browser.test_machinery import notebook_of
from tools.browser import PANEL, LivePanel, box

SETUP = """import chapter3lib as c3, ipywidgets
def scenery(figure):
    return figure.add_subplot(xlim=(0, 1), ylim=(0, 9))
def draw(ax, result):
    ax.plot([0, 1], [0, result])
def make(compute):
    controls = {"a": c3.Slider("a", 0, 9, 1)}
    return c3.Panel(scenery, draw, controls, alt="A line.", size=(820, 510), compute=compute)"""
MULTIPLES = """def multiples(a):
    # <b>Text</b>, and not $x$.
    return a, {f"a long name for {n} times a": n * a for n in range(1, 9)}
make(multiples)"""
SLIP = """def slip(a):
    return a, {"twice": 2 * b}
make(slip)"""
BOXES = """def twice(a):
    return a, {"twice": 2 * a}
explored = c3.explore(c3.SVC(), [[0, 0], [1, 1]], [0, 1], C=[1, 2, 100])
ipywidgets.Tab([ipywidgets.HBox([make(twice), ipywidgets.Label("Beside it")]), explored])"""
pytestmark = pytest.mark.xdist_group("code")


@pytest.fixture(scope="module")
def notebook(lab):
    name = notebook_of(lab, "code.ipynb", [SETUP, MULTIPLES, SLIP, BOXES, "1"])
    with lab.open(name, dark=True) as notebook:
        notebook.page.set_viewport_size({"width": 1280, "height": 900})
        notebook.run_all()
        yield notebook
        assert notebook.problems == []


def panel_in(notebook, cell):
    return LivePanel(notebook.page, notebook.show_cell(cell).locator(".c3-panel:visible"))


def test_a_large_picture_is_unscaled_and_eight_numbers_are_whole(notebook):
    panel = panel_in(notebook, 1)
    panel.rest()
    assert box(panel.picture)["width"] == pytest.approx(820, abs=0.5)
    expect(panel.node).to_be_in_viewport(ratio=1)
    assert panel.node.locator("dd").count() == 8 and panel.node.evaluate(CUT_OFF) == []


def test_show_code_unfolds_the_function_as_text(notebook):
    panel = panel_in(notebook, 1)
    listing = panel.node.locator(".c3-listing")
    expect(listing).to_be_hidden()
    panel.node.get_by_role("button", name="Show code").click()
    expect(listing).to_be_in_viewport()
    expect(listing).to_contain_text("# <b>Text</b>, and not $x$.")
    panel.node.get_by_role("button", name="Hide code").click()
    expect(listing).to_be_hidden()


def test_the_readout_is_spoken_at_rest_and_not_during_a_drag(notebook):
    panel = panel_in(notebook, 1)
    spoken = panel.node.locator("[aria-live=polite]")
    panel.drag_slider(panel.sliders[0], 1, release=False)
    panel.rest()
    notebook.page.wait_for_timeout(600)
    expect(spoken).to_be_empty()
    notebook.page.mouse.up()
    expect(spoken).to_contain_text("a long name for 8 times a: 72.")


def test_a_slip_in_the_very_first_frame_is_shown_in_place(notebook):
    panel = panel_in(notebook, 2)
    expect(panel.node.get_by_role("alert")).to_contain_text("name 'b' is not defined")
    panel.sliders[0].get_by_role("slider").press("End")
    assert "name 'b' is not defined" in panel.rest()["message"]
    expect(panel.node.get_by_role("alert")).to_be_in_viewport()


def test_panels_work_in_boxes_and_tabs_and_a_new_run_replaces_them(notebook):
    views = "sum(type(w).__name__ == 'View' for w in ipywidgets.widgets.widget._instances.values())"
    before = notebook.evaluate(views)
    cell = notebook.show_cell(3)
    notebook.page.evaluate(f"{PANEL}.content.activeCellIndex = 3")
    notebook.command("notebook:run-cell")
    assert notebook.evaluate(views) == before
    panel = panel_in(notebook, 3)
    panel.sliders[0].get_by_role("slider").press("End")
    assert panel.rest()["readout"] == "twice18"
    assert box(cell.get_by_text("Beside it", exact=True))["x"] > box(panel.picture)["x"] + 400
    cell.get_by_role("tab").last.click()
    explored = panel_in(notebook, 3)
    explored.sliders[0].get_by_role("slider").press("End")
    assert "C=100" in explored.rest()["readout"]
    assert notebook.evaluate("explored.values['C']") == "100"
