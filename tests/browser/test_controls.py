"""Typing, keys, touch and Play."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_machinery import notebook_of
from tools.browser import PANEL as NOTEBOOK
from tools.browser import box

PANEL = """import time, warnings, chapter3lib as c3
from chapter3lib.panels.common import data_axes
data = c3.datasets.easy_pair()
def scenery(figure):
    data_axes(ax := figure.subplots(), data, (-2, 2, -2, 2))
    return ax
def draw(ax, angle, b, p, step, menu, points, C):
    time.sleep(0.4 * (menu == "a" and angle == 1))
    if angle > 170:
        warnings.warn("It did not converge. " * 20)
    ax.plot(*points.X.T, "o")
    shown = {"values": f"{angle} {b:g} {p} {step} {menu}", "points": f"{len(points.y)}"}
    return c3.Readout(shown | {"second": f"{points.X[1, 0]:.2f}", "C": f"{C:g}"}, finished=step >= angle)
c3.Panel(scenery, draw, {
    "angle": c3.Slider("angle", 0, 180, 47), "b": c3.Slider("b", -3, 3, 0, 0.05),
    "p": c3.Choice("p", [1.0, 1.5, 2.0, float("inf")], 2.0, slider=True),
    "step": c3.Slider("step", 0, 4, 0, play=True), "menu": c3.Choice("menu", [None, "a", "r"], None),
    "C": c3.LogSlider("C (cm)", 1e-4, 1e7, 1, 1), "points": c3.Points(lambda: data)}, alt="Points.", script=lambda b, points: f"print({b})  # {len(points.y)} points")"""
pytestmark = pytest.mark.xdist_group("controls")


@pytest.fixture(scope="module")
def notebook(lab):
    name = notebook_of(lab, "controls.ipynb", [PANEL, *["1"] * 30])
    with lab.open(name, touch=True) as notebook:
        notebook.command("notebook:run-cell")
        yield notebook
        assert [cell["cell_type"] for cell in notebook.cells()] == ["code"] * 31
        assert notebook.problems == []


@pytest.fixture
def panel(notebook):
    panel = next(notebook.panels())
    panel.node.get_by_role("button", name="Reset").click()
    expect(panel.node.locator("dd").first).to_have_text("47 0 2.0 0 None", timeout=30_000)
    panel.rest()
    return panel


def numbers(panel):
    panel.rest()
    return panel.node.locator("dd").all_text_contents()


@pytest.mark.parametrize(
    "label, text, values, refusal",
    [
        ("angle", "50", "50 0 2.0", ""),
        ("b", "−1,25", "47 −1.25 2.0", ""),
        ("b", "-0.123", "47 −0.123 2.0", ""),
        ("p", "1,5", "47 0 1.5", ""),
        ("p", "inf", "47 0 inf", ""),
        ("p", "1.7", "47 0 2.0", "p must be one of 1, 1.5, 2, ∞"),
        ("angle", "181", "47 0 2.0", "from 0 to 180, not “181”"),
        ("angle", "4.5", "47 0 2.0", "a whole number"),
        ("angle", "50°", "50 0 2.0", ""),
        ("angle", "20,000", "47 0 2.0", "not “20,000”"),
        ("b", "<b>", "47 0 2.0", "not “<b>”"),
    ],
)
def test_typing_replaces_the_value_or_is_refused_aloud(panel, label, text, values, refusal):
    panel.node.get_by_label(f"{label}, to type", exact=True).click()
    panel.page.keyboard.type(text + "\n")
    assert numbers(panel)[0] == f"{values} 0 None"
    assert refusal in panel.state()["message"] if refusal else not panel.state()["message"]


def test_a_number_is_read_as_people_write_it(panel):
    spellings = {
        10_000: ["10,000", "10 000", "10\u202f000", "10'000", "1e4", "10^4", "10⁴", "10,000.0"],
        0.5: ["0,5", ".5", "1/2", "½", "50%", "0.5 cm"],
        20_000: ["20,000", "2 × 10^4"],
        0.001: ["0,001", "0.001", "1E−3", "10⁻³", "0.1 %"],
        1234.5: ["1,234.5", "1.234,5", "1234,5"],
        1_000_000: ["1,000,000", "1.000.000"],
        1: ["", "1,2,3", "0x10", "5 kg", "1 0", "1,00,0"],  # refused, so the value stays
    }
    typed = panel.node.get_by_label("C (cm), to type")
    read = """(box, text) => ["1", text].map(each => {
        box.value = each;
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        return box.value;
    })[1]"""
    for value, texts in spellings.items():
        assert [float(typed.evaluate(read, text)) for text in texts] == [value] * len(texts)
    enter(panel, "C (cm)", "10,000")
    assert numbers(panel)[3] == "10000"


def enter(panel, label, text):
    panel.node.get_by_label(f"{label}, to type", exact=True).click()
    panel.page.keyboard.type(text + "\n")


def test_a_warning_is_whole_under_the_picture_and_goes_with_its_state(panel):
    message, picture = panel.node.get_by_role("alert"), box(panel.picture)
    for _ in range(2):  # the second time, both frames are kept ones
        enter(panel, "angle", "171")
        assert panel.rest()["message"].count("It did not converge.") == 20
        assert box(panel.picture) == picture
        assert box(message)["y"] > picture["y"] + picture["height"]
        assert message.evaluate("e => e.scrollHeight <= e.clientHeight")
        enter(panel, "angle", "170")
        assert panel.rest()["message"] == ""
    enter(panel, "angle", "many")
    expect(message).to_contain_text("not “many”")
    enter(panel, "angle", "170")
    expect(message).to_have_count(0)


def test_the_notebook_takes_none_of_the_panels_gestures(notebook, panel):
    page, count = panel.page, int(numbers(panel)[1])
    selected = f"{NOTEBOOK}.content.selectedCells.length"
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 20")
    page.keyboard.down("Shift")
    page.mouse.click(*panel.grips()[0])
    page.keyboard.up("Shift")
    assert int(numbers(panel)[1]) == count - 1
    assert page.evaluate(selected) == 1 and page.evaluate("String(getSelection())") == ""
    page.mouse.click(*panel.grips()[0], button="right")
    assert page.locator(".lm-Menu").count() == 0
    page.mouse.dblclick(*empty_spots(panel)[0])
    assert int(numbers(panel)[1]) == count
    for key in ("Shift+ArrowDown", "Control+a", "Control+Shift+ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate(selected) == 1 and notebook.cells()[0]["source"] == PANEL


def empty_spots(panel):
    place = box(panel.picture)
    across = [place["x"] + part * place["width"] for part in (0.4, 0.45, 0.5)]
    return [(x, place["y"] + 0.2 * place["height"]) for x in across]


def test_the_code_waits_for_edits_that_a_slow_model_has_not_drawn(panel):
    panel.node.get_by_label("menu", exact=True).select_option("a")
    enter(panel, "angle", "1")
    count = int(numbers(panel)[1])
    for spot in empty_spots(panel):
        panel.page.mouse.click(*spot)
    panel.node.get_by_role("button", name="Copy code").dispatch_event("click")
    assert f"# {count + 3} points" in panel.node.get_by_label("The code").input_value()
    panel.page.keyboard.press("Escape")


def test_play_stops_when_the_process_has_finished_and_then_starts_again(panel):
    step, button = panel.node.get_by_label("step, to type"), panel.node.get_by_role
    enter(panel, "angle", "2")
    for _ in range(2):
        button("button", name="Play").click()
        expect(step).not_to_have_value("2")
        expect(button("button", name="Play")).to_be_visible(timeout=30_000)
        assert step.input_value() == "2"


def test_keys_in_a_menu_stay_in_it(panel):
    panel.node.get_by_label("menu", exact=True).focus()
    for key, chosen in [("ArrowDown", "a"), ("r", "r"), ("Home", "None"), ("a", "a")]:
        panel.page.keyboard.press(key)
        assert numbers(panel)[0].endswith(chosen)
        panel.page.wait_for_timeout(1100 * (len(key) == 1))  # or two letters count as one word


def test_points_by_keyboard(panel):
    _, count, second, _ = numbers(panel)
    panel.picture.focus()
    for key in ("n", "ArrowRight", "ArrowRight"):
        panel.page.keyboard.press(key)
    assert float(numbers(panel)[2].replace("−", "-")) > float(second.replace("−", "-")) + 0.08
    for key, change in (("+", 1), ("Delete", 0), ("Delete", -1)):
        panel.page.keyboard.press(key)
        assert int(numbers(panel)[1]) == int(count) + change


def test_reset_restores_the_click_and_a_right_click_removes_nothing(panel):
    before, tool = numbers(panel), panel.node.get_by_label("A click")
    panel.page.mouse.click(*panel.grips()[0], button="right")
    panel.page.keyboard.press("Escape")
    assert numbers(panel) == before
    tool.select_option(label="removes a point")
    panel.page.mouse.click(*panel.grips()[0])
    assert int(numbers(panel)[1]) == int(before[1]) - 1
    panel.reset()
    assert tool.input_value() == "adds setosa"


def test_play_waits_to_be_asked_pauses_and_stops_at_the_end(panel):
    step, button = panel.node.get_by_label("step, to type"), panel.node.get_by_role
    panel.page.wait_for_timeout(500)
    button("button", name="One step").click()
    expect(step).to_have_value("1")
    button("button", name="Play").click()
    expect(step).not_to_have_value("1")
    button("button", name="Pause").click()
    paused = step.input_value()
    panel.page.wait_for_timeout(800)
    assert step.input_value() == paused
    button("button", name="Play").click()
    expect(step).to_have_value("4", timeout=30_000)
    expect(button("button", name="Play")).to_be_visible()


def test_the_code_is_offered_for_the_present_values(panel):
    panel.node.get_by_role("slider", name="b", exact=True).press("End")
    panel.node.get_by_role("button", name="Copy code").click()
    assert "print(3.0)" in panel.node.get_by_label("The code").input_value()
    panel.page.keyboard.press("Escape")
    expect(panel.node.get_by_label("The code")).to_have_count(0)


@pytest.mark.parametrize("start", ["picture", "slider", "point"])
def test_a_swipe_scrolls_unless_it_starts_on_a_point(panel, start):
    before, top = numbers(panel), box(panel.node)["y"]
    place = box(panel.picture if start == "picture" else panel.sliders[1].get_by_role("slider"))
    x, y = place["x"] + 0.85 * place["width"], place["y"] + place["height"] / 2
    x, y = panel.grips()[1] if start == "point" else (x, y)
    touch = panel.page.context.new_cdp_session(panel.page)
    for i, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
        spot = {"x": x + 3 * i * (start == "point"), "y": y - 8 * i}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot] * (i < 11)})
        panel.page.wait_for_timeout(20)
    assert (numbers(panel) == before) == (box(panel.node)["y"] < top - 20) == (start != "point")
