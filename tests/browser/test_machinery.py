"""What only a browser can show: drags, keys, messages in place, saving, and the server's locks."""

import urllib.error
import urllib.request

import nbformat
import pytest

from tools.browser import PANEL, box

CELLS = [
    "import chapter3lib as c3\nfrom chapter3lib.exercises import slack\n"
    "X, y = [[0, 0], [0, 1], [1, 0], [3, 3]], ['<b>a</b>'] * 3 + ['$b$']",
    "c3.explore(c3.KNeighborsClassifier(1), X, y, n_neighbors=(1, 9))",
    "from chapter3lib.panels import rbf_gamma\nrbf_gamma.reach()",
    "slack.quiz",
]
WATCH = """node => {
    const image = node.querySelector(".c3-picture");
    window.seen = new Set();
    const look = () => { seen.add([node.offsetHeight, image.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0].join()); requestAnimationFrame(look); };
    look();
}"""


def notebook_of(lab, name, codes):
    cells = [nbformat.v4.new_code_cell(code) for code in codes]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), lab.folder / name)
    return name


def test_panels_under_the_hand(lab):
    with lab.open(notebook_of(lab, "hand.ipynb", CELLS), scale=2) as notebook:
        notebook.page.set_viewport_size({"width": 1280, "height": 900})
        notebook.run_all()
        page, panels = notebook.page, notebook.panels()

        small = next(panels)
        opening = small.rest()
        assert small.picture.evaluate("image => image.width") == 2 * box(small.picture)["width"]
        page.keyboard.down("Shift")
        page.mouse.click(*small.grips()[3])
        page.keyboard.up("Shift")
        refused = small.rest()
        assert (
            "last point of “$b$”" in refused["message"] and refused["picture"] == opening["picture"]
        )
        first, _, _, lone = small.grips()
        page.mouse.click(first[0], lone[1])
        assert small.rest()["message"] == "" and len(small.grips()) == 5
        small.drag_slider(small.sliders[0], 1)
        assert "only 5 training points" in small.rest()["message"]
        page.keyboard.press("Home")
        assert small.rest()["message"] == ""
        page.keyboard.press("ArrowRight")
        assert "n_neighbors=2" in small.rest()["readout"]
        assert small.node.get_by_role("slider", name="n_neighbors").count() == 1
        assert "adds <b>a</b>" in small.node.locator("select").text_content().replace("\xa0", " ")
        left_alone = small.state()

        gamma = next(panels)
        opening = gamma.rest()
        gamma.node.evaluate(WATCH)
        gamma.drag_slider(gamma.sliders[0], 0.8, release=False)
        assert gamma.rest()["picture"] != opening["picture"]  # before the button is let go
        page.mouse.up()
        for step in range(20):
            gamma.drag_slider(gamma.sliders[0], step % 2)
        assert "gamma=1000," in gamma.rest()["readout"]
        assert page.evaluate("[...seen].map(state => state.split(',')[1])") == ["true"]
        assert small.state() == left_alone
        number = gamma.sliders[0].locator(".c3-value")
        number.fill("3")
        number.press("Enter")
        assert "gamma=3," in gamma.rest()["readout"] and number.input_value() == "3"
        gamma.reset()
        gamma.drag(gamma.grips()[0], gamma.grips()[10])
        assert gamma.rest()["readout"] != opening["readout"]

        quiz = notebook.show_cell(3)
        assert not quiz.get_by_text("That needs").is_visible()
        quiz.get_by_text("On the wrong side of the boundary").click()
        assert quiz.get_by_text("That needs").is_visible()

        notebook.command("docmanager:save")
        saved = (lab.folder / "hand.ipynb").read_text(encoding="utf-8")
        assert "widget-view" not in saved and saved.count("This is a still picture") == 2
        assert notebook.problems == []


def test_the_server_is_local_and_locked(lab):
    assert lab.server["hostname"] == "localhost" and len(lab.server["token"]) > 20
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{lab.server['url']}api/contents")


SLOW = """import time, chapter3lib as c3
class Slow(c3.SVC):
    def fit(self, X, y):
        time.sleep(600 * (self.C > 50))  # like compiled code, deaf to an interrupt on its thread
        return super().fit(X, y)
c3.explore(Slow(), [[0, 0], [1, 1]], [0, 1], C=[1, 2, 100])"""


def test_a_slow_fit_says_so_and_can_be_interrupted(lab):
    with lab.open(notebook_of(lab, "slow.ipynb", [SLOW])) as notebook:
        # Draw nothing ahead, or the interrupt might stop that frame instead of the hand's.
        notebook.page.evaluate("void Object.defineProperty(document, 'hidden', {value: true})")
        notebook.run_all()
        panel = next(notebook.panels())
        opening, busy = panel.rest(), panel.node.get_by_text("Working…")
        assert not busy.is_visible()
        panel.sliders[0].get_by_role("slider").press("End")
        busy.wait_for()
        notebook.command("notebook:interrupt-kernel")
        busy.wait_for(state="hidden")
        stopped = panel.rest()
        assert "Interrupted" in stopped["message"] and stopped["picture"] == opening["picture"]
        assert notebook.page.evaluate(f"{PANEL}.sessionContext.session.kernel.status") == "idle"
        notebook.page.keyboard.press("ArrowLeft")
        assert panel.rest()["message"] == "" and "C=2" in panel.state()["readout"]


def test_frames_do_not_flicker_the_kernels_status(lab):
    """`live/cells.py` wraps a private method of ipykernel to manage this."""
    with lab.open(notebook_of(lab, "status.ipynb", CELLS[:2])) as notebook:
        notebook.run_all()
        panel = next(notebook.panels())
        panel.rest()
        notebook.page.evaluate(
            f"""() => {{ window.states = []; {PANEL}.sessionContext.session.kernel.iopubMessage
                .connect((_, m) => states.push(m.content.execution_state)) }}"""
        )
        for key in ["ArrowRight", "ArrowLeft"] * 4:
            panel.sliders[0].get_by_role("slider").press(key)
            panel.rest()
        states = notebook.page.evaluate("states")
        assert states.count("idle") >= 8 and "busy" not in states
        notebook.evaluate("1")
        assert notebook.page.evaluate("states").count("busy") == 1
