"""The panel machinery, through `explore`."""

import _thread
import gc
import threading
import weakref
from io import BytesIO
from types import SimpleNamespace

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image
from sklearn import neighbors, svm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.app.export import grid
from chapter3lib.app.export.afterwards import named_values
from chapter3lib.checking.limits import interruptible
from chapter3lib.live import cells
from chapter3lib.live.saving import MARK
from chapter3lib.panels import knn, rbf_gamma, slack
from tests.helpers import Browser
from tools.catalogue import all_panels

X, y = np.array([[0, 0], [0, 1], [1, 0], [3, 3.0]]), np.array(["<b>a</b>"] * 3 + ["$b$"])


def small():
    return c3.explore(c3.KNeighborsClassifier(1), X, y, n_neighbors=(1, 9), p=(0.5, 4))


@pytest.mark.parametrize(
    "name, bad, good, words", [("n_neighbors", 5, 3, "only 4"), ("p", 0.5, 1, "at least 1")]
)
def test_a_bad_value_leaves_the_last_picture_and_the_next_recovers(name, bad, good, words):
    panel = small()
    page = Browser(panel)
    picture = panel.image
    assert words in page.move(**{name: bad})["message"] and page.frame["failed"]
    assert panel.image is picture
    assert page.move(**{name: good})["message"] == "" and panel.image is not picture
    with pytest.raises(ValueError, match=words):
        panel.set(**{name: bad})
    assert words in page.frame["message"]


def test_points_are_dragged_added_and_removed():
    panel = small()
    page, before = Browser(panel), X.copy()
    first, _, _, lone = page.frame["grips"]
    page.edit(grip=3)
    assert "last point of “$b$”" in panel.message and len(panel.values["points"].y) == 4
    page.edit(grip=0, to=np.mean([first, lone], axis=0))
    assert panel.values["points"].X[0] == pytest.approx([1.5, 1.5], abs=0.01) and not panel.message
    page.edit(to=first, label=0)
    assert list(panel.values["points"].y) == [1, 1, 1, 0, 0]
    page.edit(grip=1)
    page.edit(to=(0.001, 0.001), label=0)
    assert panel.readout.numbers["points"] == "4"
    page.ask("reset")
    assert np.array_equal(panel.values["points"].X, before) and np.array_equal(X, before)


def test_a_drag_sends_drafts_and_rest_is_exact():
    dragged, direct = rbf_gamma.reach(), rbf_gamma.reach()
    page = Browser(dragged)
    for gamma in (3, 500, 0.02, 10):
        assert not page.move(gamma=gamma)["exact"] and direct.values["gamma"] == 1
    direct.set(gamma=10)
    assert page.ask("rest")["exact"] and page.frame["picture"] == Browser(direct).frame["picture"]
    assert dragged.readout == direct.readout


def test_a_change_from_python_overrules_a_request_on_its_way():
    page = Browser(panel := small())
    turn = page.frame["turn"]
    panel.set(n_neighbors=3)
    page.ask("hand", {"n_neighbors": 2}, turn=turn)
    assert panel.values["n_neighbors"] == page.frame["values"][0] == 3


@pytest.mark.parametrize(
    "make, data, values",
    [
        (slack.corridor, c3.datasets.hard_pair, {"C": 0.1}),
        (rbf_gamma.reach, c3.datasets.xor, {"C": 10, "gamma": 0.3}),
        (knn.neighbours, c3.datasets.moons, {"k": 8, "p": np.inf}),
    ],
)
def test_the_scikit_learn_line_reproduces_the_state(make, data, values):
    panel, data = make(), data()
    panel.set(**values)
    model = eval(
        panel.readout.code, {**vars(svm), **vars(neighbors), "np": np, "X": data.X, "y": data.y}
    )
    shown = panel.readout.numbers["test accuracy"]
    assert f"{model.score(data.X_test, data.y_test):.{len(shown) - 2}f}" == shown


def test_explore_takes_pipelines_frames_and_more_features():
    table = pd.DataFrame(np.random.RandomState(0).randn(40, 3), columns=["a", "b", "c"])
    model, labels = make_pipeline(StandardScaler(), svm.SVC()), np.where(table.c > 0, "up", "down")
    panel = c3.explore(model, table, labels, svc__C=(1, 100))
    panel.set(svc__C=50.5)
    assert "C=50.5" in panel.readout.code and model[-1].C == 1
    assert panel.readout.numbers["training accuracy"] == "1.000"


@pytest.mark.thorough
def test_nothing_piles_up(monkeypatch):
    """A cell is run 20 times, and the slider of the last panel is moved."""
    history = SimpleNamespace(output_hist={}, outputs={})
    shell = SimpleNamespace(history_manager=history, user_ns={}, user_ns_hidden={})
    figures, counts = [], []
    monkeypatch.setattr(cells, "get_ipython", lambda: shell)
    for run in range(20):
        shell.parent_header = {"metadata": {"cellId": "a"}, "header": {"msg_id": f"{run}"}}
        panel = small()
        page = Browser(panel)
        history.output_hist[run] = history.outputs[run] = shell.user_ns[f"_{run}"] = panel
        figures.append(weakref.ref(panel.canvas.figure))
        counts.append(len(ipywidgets.widgets.widget._instances))
    artists = len(panel.canvas.figure.findobj())
    for step in range(20):
        page.move(p=1 + step / 10)
    assert sum(figure() is not None for figure in figures) == 1 and not plt.get_fignums()
    assert [*history.output_hist, *history.outputs, *shell.user_ns] == [19, 19, "_19"]
    assert len(set(counts)) == 1 and len(panel.canvas.figure.findobj()) == artists


@pytest.mark.parametrize("content", [{"comm_id": "a button"}, {"code": "the same text, in Voila"}])
def test_a_request_that_names_no_cell_closes_no_panel(monkeypatch, content):
    shell, panels = SimpleNamespace(), [small(), small()]
    monkeypatch.setattr(cells, "get_ipython", lambda: shell)
    for panel in panels:
        header = {"msg_id": str(id(panel))}
        shell.parent_header = {"metadata": {}, "content": content, "header": header}
        Browser(panel)
    assert all(panel._view.comm for panel in panels)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name, control, last, values",
    [
        ("svm_dual_smo.solver", "step", 8, {}),
        ("svm_dual_smo.one_step", "step", 8, {}),
        ("svm_dual_smo.your_step", "step", 8, {}),
        ("perceptron.updates", "number", 3, {}),
        ("perceptron.epochs", "epoch", 2, {"data": "easy pair"}),
        ("perceptron.your_epoch", "epoch", 2, {"data": "easy pair"}),
        ("constrained_optimization.solvers", "step", 2, {"method": "QP: conjugate gradient"}),
        ("trees_forests.growing", "depth", 13, {}),
        ("softmax_newton.race", "step", 17, {}),
    ],
)
def test_a_process_says_when_it_has_finished(name, control, last, values):
    panel = all_panels()[name]()
    stops, page = panel.controls[control].stops(), Browser(panel)
    before = stops[stops.index(last) - 1]
    assert not page.move(**values, **{control: before})["finished"]
    assert page.move(**values, **{control: last})["finished"]


def test_the_web_edition_offers_the_values_that_an_explanation_names():
    cell = new_code_cell(metadata={"named": {"angle": [18.4]}})
    explanation = new_markdown_cell(metadata={"after": [{"angle": 63.4}, "panels.corners()"]})
    next_panel = new_code_cell(outputs=[new_output("display_data", metadata={MARK: True})])
    of_the_next = new_markdown_cell(metadata={"after": {"angle": 120}})
    named = named_values(cell, [explanation, next_panel, of_the_next])
    assert named == {"angle": [18.4, 63.4]}
    offered = grid.choose(all_panels()["constrained_optimization.corners"](), named, 24)
    assert {18.4, 63.4} <= set(offered["angle"])


def test_a_closed_panel_can_be_shown_again():
    panel = small()
    panel.set(n_neighbors=3)
    panel.close()
    assert Browser(panel).frame["values"][0] == 3


def test_an_interrupt_stops_the_work_itself():
    stopped = threading.Event()

    def endless():
        try:
            _thread.interrupt_main()
            while True:
                pass
        finally:
            stopped.set()

    with pytest.raises(KeyboardInterrupt):
        interruptible(endless)
    assert stopped.wait(60) and interruptible(lambda: 7) == 7
    with pytest.raises(ZeroDivisionError):
        interruptible(lambda: 1 / 0)


def line():
    def draw(ax, a):
        ax.plot([0, 1], [0, a])

    return c3.Panel(lambda figure: figure.subplots(), draw, {"a": c3.Slider("a", 0, 4, 1)}, alt="")


@pytest.mark.parametrize("make", [line, small])
def test_a_panel_is_no_widget_until_a_box_takes_it(make):
    widgets = ipywidgets.widgets.widget._instances
    before = set(widgets)
    panel = make()
    assert set(widgets) <= before
    for container in (ipywidgets.HBox, ipywidgets.Tab):
        box = container([panel, ipywidgets.Label("beside it")])
        child = box.get_state()["children"][0].removeprefix("IPY_MODEL_")
        assert box.children[0] is panel and widgets[child] is panel._view
    assert panel.layout is panel._view.layout


def test_drawing_ahead_leaves_the_panel_and_its_widget_as_they_were():
    page = Browser(panel := line())
    frame = page.ask("ahead", {"a": 3})
    assert frame["values"] == [3] and panel.values["a"] == 1 and page.view.comm


def test_panels_in_a_box_do_not_pile_up(monkeypatch):
    """A cell is run again and again, and the page is reloaded in between. One panel is reused."""
    shell = SimpleNamespace(history_manager=SimpleNamespace(output_hist={}))
    monkeypatch.setattr(cells, "get_ipython", lambda: shell)
    reused = line()
    made = []
    for run in range(4):
        shell.parent_header = {"metadata": {"cellId": "box"}, "header": {"msg_id": f"run {run}"}}
        box = ipywidgets.HBox([line(), reused])
        made.append(weakref.ref(box.children[0]))
        shell.parent_header = {"metadata": {}, "header": {"msg_id": f"reload {run}"}}
        box.get_state()
    gc.collect()
    assert [panel() for panel in made] == [None, None, None, box.children[0]]
    assert box.children[1] is reused and all(panel._view.comm for panel in box.children)


def test_only_a_fault_in_the_learners_function_holds_back_drawing_ahead():
    assert Browser(rbf_gamma.your_score(lambda *_: ...)).move(gamma=1)["needsMending"]
    assert not Browser(rbf_gamma.your_score()).move(gamma=1)["needsMending"]


def test_axes_that_are_placed_by_hand_bring_no_warning():
    controls = {"a": c3.Slider("a", 0, 9, 5)}
    panel = c3.Panel(lambda f: f.add_axes((0, 0, 1, 1)), lambda ax: None, controls, alt="Empty.")
    assert panel.message == ""


def test_a_frame_drawn_ahead_has_the_same_pixels_in_fewer_bytes():
    page = Browser(slack.corridor())
    ahead, for_hand = (page.ask(kind, {"C": 10})["picture"] for kind in ("ahead", "hand"))
    assert len(ahead) < len(for_hand)
    assert Image.open(BytesIO(ahead)).tobytes() == Image.open(BytesIO(for_hand)).tobytes()
