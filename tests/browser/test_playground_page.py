"""The playground in Chromium, with Python in its worker. One page serves most of the tests."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from chapter3lib import datasets
from chapter3lib.app.export.playground import frame
from tests.helpers import ROOT
from tests.playground import SETTINGS, in_the_notebook, notebooks_numbers
from tests.site_checks import served
from tools.playground import on_screen, rest, write_alone

pytestmark = pytest.mark.xdist_group("playground")
PIXEL = """(canvas, [x, y]) => {
    const {left, top} = canvas.getBoundingClientRect();
    return [...canvas.getContext("2d").getImageData(x - left - 1, y - top - 1, 3, 3).data];
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, node):
    write_alone(folder := tmp_path_factory.mktemp("web") / "site")
    return folder


@pytest.fixture(scope="module")
def tab(site, lab):
    """A process can have only one Playwright at a time, and the other tests keep theirs."""
    allowed = ["clipboard-read", "clipboard-write"]
    with served(site) as root, lab.browser.new_context(has_touch=True, permissions=allowed) as tabs:
        page, faults = tabs.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", lambda response: response.ok or faults.append(response.url))
        page.goto(f"{root}/playground.html")
        expect(page.locator("#loading")).to_contain_text("Python")
        rest(page)
        expect(page.locator("#loading")).to_be_empty()
        yield page, faults


@pytest.fixture
def page(tab):
    page, faults = tab
    page.set_viewport_size({"width": 1280, "height": 720})
    yield page
    assert not faults


def go(page, state):
    """As if the address had been edited."""
    page.evaluate(
        """hash => new Promise(done => {
            history.replaceState(null, "", "#elsewhere");
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = hash;
        })""",
        state,
    )
    return rest(page)


def link(page):
    page.get_by_role("button", name="Copy the link").click()
    expect(page.locator("#shared")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == page.evaluate("location.href")
    return urlsplit(copied).fragment


def edits(page, name):
    text = parse_qs(link(page)).get(name, [""])[0]
    return [[float(part) for part in entry.split(",")] for entry in text.split(";") if entry]


@pytest.mark.parametrize("name", ["moons", "iris"])
@pytest.mark.parametrize("model", SETTINGS)
def test_the_numbers_are_the_notebooks_on_the_same_points(page, model, name):
    settings = "&".join(f"{key}={value}" for key, value in SETTINGS[model].items())
    shown = go(page, f"model={model}&data={name}&{settings}&move=3,1,-1&remove=0&add=0.5,0.25,1")
    data = getattr(datasets, name)()
    data.X[3] = 1, -1
    X, y = np.vstack([data.X[1:], [0.5, 0.25]]), np.append(data.y[1:], 1)
    assert shown == notebooks_numbers(in_the_notebook(model).fit(X, y), X, y, data)


def test_the_regions_and_the_boundary_are_painted_where_they_belong(page):
    def most_opaque(spot):
        pixels = np.reshape(page.locator("#regions").evaluate(PIXEL, on_screen(page, spot)), (9, 4))
        return pixels[pixels[:, 3].argmax()]

    for model in ("linear", "logistic", "knn&k=1", "tree"):
        go(page, f"model={model}&data=empty&add=1,0,0;1,2,1")
        blue, orange = most_opaque((-2, -1)), most_opaque((-2, 2.5))
        assert blue[2] > blue[0] and orange[0] > orange[2] and blue[3] < 100, model
        assert most_opaque((-2, 1))[3] > 140, model


def test_a_dragged_point_is_in_the_link_and_the_link_gives_the_same_fit(page):
    before = go(page, "model=rbf&data=xor")
    page.mouse.move(*on_screen(page, datasets.xor().X[2]))
    page.mouse.down()
    page.mouse.move(*on_screen(page, (2.5, 2.5)), steps=3)
    during = rest(page)  # the model follows before the button is let go
    page.mouse.move(1270, 300)  # outside the picture
    page.mouse.up()
    after, [(row, x, _)] = rest(page), edits(page, "move")
    assert during != before and (row, x) == (2, 3)
    assert go(page, link(page)) == after
    page.get_by_role("button", name="Reset the points").click()
    assert rest(page) == before
    page.go_back()
    expect(page.locator("#picked")).to_contain_text("Point 2 (class 1) is at (3, ")
    assert rest(page) == after


def test_an_empty_plane_is_filled_and_emptied_with_the_mouse(page):
    assert go(page, "model=linear&data=empty&C=100") == {}
    expect(page.locator("#note")).to_have_text(frame.NO_POINTS)
    page.mouse.click(*on_screen(page, (-1, 0)))
    expect(page.locator("#note")).to_have_text(frame.ONE_CLASS)
    page.get_by_label("class 2").check()
    page.mouse.click(*on_screen(page, (1, 0)))
    assert float(rest(page)["margin, 1/‖w‖"]) == pytest.approx(1, abs=0.02)
    np.testing.assert_allclose(edits(page, "add"), [[-1, 0, 0], [1, 0, 2]], atol=0.02)
    page.keyboard.down("Shift")
    page.mouse.click(*on_screen(page, (1, 0)))
    page.keyboard.up("Shift")
    expect(page.locator("#note")).to_have_text(frame.ONE_CLASS)
    page.get_by_label("removes a point").check()
    for spot in ((2, 2), (-1, 0)):
        page.mouse.click(*on_screen(page, spot))
    expect(page.locator("#note")).to_have_text(frame.NO_POINTS)


def test_the_keys_do_all_that_the_mouse_does(page):
    go(page, "model=linear&data=empty")
    picture = page.locator("#points")
    for key in ("n", "Delete", "+", "ArrowLeft", "Shift+ArrowUp"):
        picture.press(key)
    page.get_by_label("class 0").press("ArrowRight")
    for key in ("+", "+", "p", "Delete", "p"):
        picture.press(key)
    assert rest(page)["support vectors"] == "2 of 2"
    expect(page.locator("#spoken")).to_contain_text("Its α is 1.")
    first, second = edits(page, "add")
    assert first == [-0.06, 0.3, 0] and second[0] > 0.3 and second[1:] == [0.3, 1]


def test_a_finger_drags_a_point_taps_a_new_one_and_scrolls_the_page(page):
    page.set_viewport_size({"width": 375, "height": 720})
    go(page, "data=empty&add=-1,0,0;1,0,1")
    page.evaluate("scrollTo(0, 0)")
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        places = [{"x": x, "y": y} for x, y in np.linspace(start, end, 6)]
        for kind, place in zip(["touchStart", *["touchMove"] * 5], places):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(on_screen(page, (1, 0)), on_screen(page, (1, 2)))
    assert page.evaluate("scrollY") == 0
    page.touchscreen.tap(*on_screen(page, (-2, -2)))
    swipe(on_screen(page, (2, -2)), on_screen(page, (2, 0)))
    page.wait_for_function("scrollY > 0")
    np.testing.assert_allclose(edits(page, "add"), [[-1, 0, 0], [1, 2, 1], [-2, -2, 0]], atol=0.05)


@pytest.mark.parametrize("model", SETTINGS)
def test_every_slider_reaches_both_ends(page, model):
    go(page, f"model={model}&data=hard_pair")
    sliders = page.get_by_role("slider").all()
    assert len(sliders) == len(SETTINGS[model])
    lines = set()
    for key in ("Home", "End"):
        for slider in sliders:
            slider.press(key)
            assert float(rest(page)["training accuracy"]) > 0.5
            lines.add(page.locator("#code").inner_text())
    assert len(lines) == 2 * len(sliders)
    assert rest(page) == go(page, link(page))
    expect(page.locator("#faults")).to_be_empty()


def test_a_value_can_be_typed_and_a_bad_one_is_explained(page):
    go(page, "model=rbf")
    box = page.get_by_label("γ, typed")
    for text in ("0,37", "-5"):
        box.fill(text)
        box.press("Enter")
    expect(page.get_by_text("γ must be a number from 0.001 to 1000.")).to_be_visible()
    expect(page.locator("#code")).to_contain_text("gamma=0.37,")


@pytest.mark.parametrize(
    ("mangled", "named"),
    [
        ("model=constructor&data=__proto__", "model must be one of"),
        ("C=abc&gamma=&k=2.5", "C must be a number from 0.001 to 10000"),
        ("move=3,1;200,0,0;3,9,9;1.5,0,0", "Each entry of move"),
        ("remove=-1;x;", "Each entry of remove"),
        ("add=0,0,7;0,NaN,1;0,0", "Each entry of add"),
        ("pick=999", "pick must be"),
        ("<b>C</b>=%E0%A4%A", "“<b>C</b>”"),
    ],
)
def test_a_mangled_address_is_named_and_does_no_harm(page, mangled, named):
    assert go(page, mangled)["support vectors"] == "82 of 200"
    expect(page.locator("#faults")).to_contain_text(named)


def test_the_plane_has_a_limit(page):
    go(page, "model=logistic&data=moons&add=" + ";".join(["0,0,0"] * 301))
    expect(page.locator("#faults")).to_contain_text("at most 500 points")
    page.locator("#points").press("+")
    expect(page.locator("#note")).to_contain_text("at most 500 points")
    assert len(edits(page, "add")) == 300


def test_the_link_that_skips_the_header_keeps_the_state(page):
    go(page, "model=tree&data=moons&depth=7")
    page.get_by_role("link", name="Skip to the text").press("Enter")
    expect(page).to_have_url(re.compile("#model=tree&data=moons&depth=7$"))


def test_the_links_in_the_manual_open_what_it_says(page):
    manual, picked = (ROOT / "docs/playground.md").read_text("utf-8"), []
    for state in re.findall(r"playground\.html#([^`]+)", manual):
        assert go(page, state)
        expect(page.locator("#faults")).to_be_empty()
        picked.append(page.locator("#picked").text_content())
    assert "(versicolor) is at (−1.1, −0.9)" in picked[0] and "(1.22, 0.54)" in picked[-1]


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_it_fits_the_screen_and_axe_finds_nothing(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 720})
    page.emulate_media(color_scheme=scheme)
    go(page, "model=poly&data=iris&pick=3&k=0")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    found = Axe().run(page).response["violations"]
    assert not [(each["id"], node["html"]) for each in found for node in each["nodes"]]


def test_from_a_folder_it_says_how_to_serve_the_site(page, site):
    with page.context.new_page() as other:
        other.goto((site / "playground.html").as_uri())
        expect(other.locator("#note")).to_contain_text("python -m http.server")
