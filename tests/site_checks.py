"""What every page of the web edition must pass, in Chromium."""

import json
import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

import nbformat
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from chapter3lib.app.course import tagged
from chapter3lib.live.controls import option_name


@contextmanager
def served(site):
    """The site's address under a sub-path, as on GitHub Pages."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        finally:
            server.shutdown()


@contextmanager
def visit(browser, root, name, width=1280):
    """A page, which must raise no error and ask for nothing outside the site."""
    with browser.new_context(viewport={"width": width, "height": 720}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: r.url.startswith(f"{root}/") or faults.append(r.url))
        page.on("response", lambda r: r.status < 400 or faults.append(r.url))
        page.goto(f"{root}/{name}")
        page.evaluate("document.fonts.ready.then(() => {})")
        yield page
        assert not faults


def dead_links(site, only=""):
    pages = {p.name: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.glob("*.html")}
    anchors = {name: {tag["id"] for tag in soup.select("[id]")} for name, soup in pages.items()}
    for name, soup in ({only: pages[only]} if only else pages).items():
        targets = [tag[key] for key in ("href", "src", "srcset") for tag in soup.select(f"[{key}]")]
        for data in (json.loads(tag.string) for tag in soup.select("[data-panel] script")):
            targets += [file for frame in data["frames"].values() for file in frame["files"]]
        for url in map(urlsplit, targets):
            path, anchor = unquote(url.path) or name, unquote(url.fragment)
            if path == "playground.html" and "=" in anchor:  # a state: see test_site_wording.py
                anchor = ""
            there = (site / path).is_file() and (not anchor or anchor in anchors[path])
            if not (there or url.scheme in ("https", "data")):
                yield f"{name}: {url.geturl()}"


NOTE_PICTURES = """() => {
    const context = CanvasRenderingContext2D.prototype, draw = context.drawImage;
    context.drawImage = function (image, ...rest) { this.canvas.shown = image.src ?? image.shown; draw.call(this, image, ...rest); };
}"""  # noqa: E501
SHOWS = "([panel, name]) => panel.querySelector('canvas').shown?.endsWith(name)"
VALUES = """panel => [...panel.querySelectorAll(".c3-controls :is([type=range], select, [type=checkbox])")]
    .map(control => control.type === "checkbox" ? +control.checked : control.selectedIndex ?? +control.value)"""  # noqa: E501
SCROLLING_SHOWS = """[...document.querySelectorAll("main :not(.c3-panel *, .unseen)")].every(box =>
    box.scrollWidth <= box.clientWidth + 1 || getComputedStyle(box).overflowX === "visible"
    || box.matches(".scrolls[tabindex]"))"""
STAYS_STILL = """async () => {
    const signs = [];
    for (let frame = 0; frame < 12; frame++) {
        await new Promise(requestAnimationFrame);
        signs.push(document.querySelectorAll(".scrolls").length);
    }
    return new Set(signs.slice(6)).size === 1;
}"""


def check_panel(page, panel):
    """Each control reaches both ends, moves no other, and shows what was made for that state."""
    page.evaluate(NOTE_PICTURES)
    data = json.loads(panel.locator("script").text_content())
    panel.scroll_into_view_if_needed()
    expect(panel.locator(".c3-picture")).to_be_visible()
    at, rows = list(data["opening"]), panel.locator(".c3-controls > *")
    for i, control in enumerate(data["setup"]["controls"]):
        for at[i] in (0, len(control["names"]) - 1):
            if control["kind"] == "slider":
                rows.nth(i).get_by_role("slider").press("End" if at[i] else "Home")
            elif control["kind"] == "menu":
                rows.nth(i).locator("select").select_option(index=at[i])
            else:
                rows.nth(i).locator("input").set_checked(bool(at[i]))
            frame = data["frames"][",".join(map(str, at))]
            expect(panel.locator(".c3-panel")).to_have_attribute("data-exact", "true")
            expect(panel.locator(".c3-message")).to_have_text(frame["message"])
            assert panel.evaluate(VALUES) == at
            if frame["files"]:
                expect(panel.locator("dd")).to_have_text([v for _, v in frame["numbers"]])
            if frame["files"] and at != data["opening"]:
                file = frame["files"][-(page.viewport_size["width"] < 480)]
                page.wait_for_function(SHOWS, arg=[panel.element_handle(), file])
    assert len({str(frame["files"]) for frame in data["frames"].values()}) > 1 or not at
    panel.get_by_role("button", name="Reset").press("Enter")


def check_predictions(page, lesson):
    """Every value that the text names is a stop, and every answer is there with its pictures."""
    cells = nbformat.read(lesson, 4).cells
    with_panel = [c for c in cells if "This is a still picture" in str(c.get("outputs"))]
    scripts = page.locator("[data-panel] script").all_text_contents()
    for cell, data in zip(with_panel, map(json.loads, scripts), strict=True):
        stops = {control["name"]: control["names"] for control in data["setup"]["controls"]}
        for name, values in cell.metadata.get("named", {}).items():
            wanted = {option_name(value).replace("-", "−") for value in values}  # −1 may be an int
            assert wanted <= {stop.replace("-", "−") for stop in stops[name]}, cell.source
    answers = [cell for cell in cells if tagged(cell, "explanation")]
    assert page.get_by_text(re.compile(r"^What happened\.?$")).count() == len(answers)
    alts = page.locator(".picture img").evaluate_all("all => all.map(each => each.alt)")
    for shows in (cell.metadata.get("shows", []) for cell in answers):
        assert {*([shows] if isinstance(shows, str) else shows)} <= {*alts}


def check_weight_and_pictures(page):
    """Read to the end, with everything unfolded and no control touched."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for place in page.locator("[data-panel], :not([data-panel]) > .picture").all():
        place.scroll_into_view_if_needed()
        picture = place.locator("canvas" if place.get_attribute("data-panel") == "" else "img")
        expect(picture).to_be_visible()
        if page.viewport_size["width"] < 480:  # then the smallest text, 8 points, has 10 pixels
            drawn = "p => p.tagName === 'IMG' ? p.decode().then(() => p.naturalWidth / 2) : 360"
            assert picture.bounding_box()["width"] >= 0.9 * picture.evaluate(drawn) - 1
            assert picture.bounding_box()["height"] < 2 * page.viewport_size["height"]
    loads = "[...performance.getEntries()].reduce((sum, e) => sum + (e.encodedBodySize ?? 0), 0)"
    assert 2e4 < page.evaluate(loads) < 1.5e6


def check_reading(page):
    """With everything unfolded: typeset maths, no sideways overflow, nothing from axe."""
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    soup = BeautifulSoup(page.content(), "html.parser")
    for plain in soup.select("pre, code, script, .mathjax_ignore"):
        plain.extract()
    assert not re.findall(
        r".{0,30}(?:\$|\\[a-zA-Z]|This is a still|Not tried yet).{0,30}", soup.text
    )
    for width, scheme in ((1280, "light"), (375, "dark")):
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function(SCROLLING_SHOWS)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(STAYS_STILL)
        found = Axe().run(page).response["violations"]
        assert not [(each["id"], node["html"]) for each in found for node in each["nodes"]]
