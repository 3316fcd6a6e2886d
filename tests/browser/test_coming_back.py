"""A restarted kernel, a lost connection, and the second day."""

from playwright.sync_api import expect

from tests.browser.test_machinery import CELLS, notebook_of
from tools.browser import PANEL, LivePanel, box, centre

LONG = 60_000


def test_a_panel_that_loses_its_kernel_says_so_and_shows_no_stale_numbers(lab):
    with (
        lab.slowly() as (far, relay),
        far.open(notebook_of(lab, "lost.ipynb", CELLS[:2])) as notebook,
    ):
        notebook.run_all()
        panel = next(notebook.panels())
        panel.rest()
        status, numbers = panel.node.get_by_role("status"), panel.node.locator(".c3-numbers")
        relay.cut = True
        panel.drag(panel.grips()[0], panel.grips()[3])
        expect(status).to_contain_text("No answer from the kernel", timeout=LONG)
        expect(numbers).to_be_hidden()
        relay.cut = False
        panel.rest()
        expect(status).to_have_count(0)
        expect(numbers).to_be_visible()

        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        expect(status).to_contain_text("Run ▸ Run All Cells", timeout=LONG)
        before = panel.state(), panel.node.locator(".c3-value").input_value()
        track = panel.sliders[0].bounding_box()
        notebook.page.mouse.click(track["x"] + track["width"] / 2, track["y"] + 12)
        assert (panel.state(), panel.node.locator(".c3-value").input_value()) == before
        notebook.page.mouse.click(*panel.grips()[0])
        notebook.page.locator(".c3-controls:not([inert])").wait_for()
        revived = next(notebook.panels())
        revived.sliders[0].get_by_role("slider").press("ArrowRight")
        assert "n_neighbors=2" in revived.rest()["readout"]


def test_on_the_second_day_the_still_is_the_learners_own_and_its_advice_works(lab):
    name = "second_day.ipynb"
    (lab.folder / name).write_bytes((lab.folder / "00_start_here.ipynb").read_bytes())
    with lab.open(name) as notebook:
        notebook.run_all()
        panel = next(notebook.panels())
        panel.node.locator(".c3-value").click()
        notebook.page.keyboard.type("15\n")
        assert "0.925" in panel.rest()["readout"]
        notebook.command("docmanager:save")
    assert "widget-" not in (lab.folder / name).read_text(encoding="utf-8")
    with lab.open(name) as notebook:
        index = next(i for i, c in enumerate(notebook.cells()) if "c3.explore(" in c["source"])
        cell = notebook.show_cell(index)
        for words in ("n_neighbors = 15", "0.925", "click it to make it work"):
            expect(cell.locator(".jp-OutputArea")).to_contain_text(words)
        assert "1.000" in revive(notebook, index).rest()["readout"]


def revive(notebook, index):
    """Click a cell's still. The panel must take its place, with no question asked."""
    cell = notebook.show_cell(index)
    still = cell.locator(".jp-OutputArea img")
    centre(still)
    top = box(cell.locator(".jp-OutputArea"))["y"]
    still.click()
    cell.locator(".c3-panel[data-exact=true]").wait_for()
    notebook.page.wait_for_timeout(500)
    assert abs(box(cell.locator(".jp-OutputArea"))["y"] - top) < 40
    return LivePanel(notebook.page, cell.locator(".c3-panel"))


def test_one_click_revives_a_still_far_down_a_new_lesson(lab):
    with lab.open("07_constrained_optimization.ipynb") as notebook:
        sources = [cell["source"] for cell in notebook.cells()]
        panel = revive(notebook, sources.index("panels.price()"))
        assert panel.rest()["message"] == "" and notebook.problems == []


def test_a_cell_that_is_run_too_soon_says_what_to_do(lab):
    with lab.open(notebook_of(lab, "soon.ipynb", CELLS[1:2])) as notebook:
        notebook.command("notebook:run-cell")
        expect(notebook.show_cell(0)).to_contain_text("The cells above have not been run yet")
