"""Time a slider in the browser, from the input event to the loading of the picture."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from tools.browser import PANEL, Notebook, box, centre, grab, running_lab

# Both clocks are the page's own, and any picture counts, so every way of drawing is timed alike.
LISTEN = """() => {
    window.inputs = []; window.pictures = [];
    for (const type of ["keydown", "mousemove"])
        document.addEventListener(type, event => inputs.push(event.timeStamp), true);
    document.addEventListener("load", e => e.target.matches("img, canvas") && pictures.push(performance.now()), true);
}"""  # noqa: E501
QUIET = f"""ms => performance.now() - Math.max(0, ...inputs, ...pictures) > ms &&
    ![...{PANEL}.sessionContext.session.kernel._futures.values()].some(f => f.msg.content.comm_id)"""  # noqa: E501


@dataclass
class Timing:
    latency: float  # ms from one key press to its picture: the median
    rate: float  # pictures a second during a drag
    settle: float  # ms from a drag's last input to its last picture


@contextmanager
def notebook_of(cells: list[str]) -> Iterator[Notebook]:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    content = nbformat.v4.new_notebook(metadata=kernel)
    content.cells = [nbformat.v4.new_code_cell(code) for code in cells]
    with running_lab() as lab:
        nbformat.write(content, lab.folder / "benchmark.ipynb")
        with lab.open("benchmark.ipynb") as notebook:
            notebook.run_all()
            notebook.page.evaluate(LISTEN)
            yield notebook


def slider_in(notebook: Notebook, cell: int) -> Locator:
    slider = notebook.show_cell(cell).locator(".widget-slider").first
    slider.evaluate("node => node.scrollIntoView()")
    centre(notebook.show_cell(cell).locator(".jp-OutputArea").first)
    return slider


def measure(page: Page, slider: Locator, presses: int = 20, seconds: float = 6) -> Timing:
    latency = _latency(page, slider, presses)
    return Timing(latency, *_drag(page, slider, seconds))


def _latency(page: Page, slider: Locator, presses: int) -> float:
    """Single steps with the arrow keys, near the middle of the track."""
    track, times = box(slider.locator(".noUi-base")), []
    grab(page, slider)
    page.mouse.move(track["x"] + track["width"] / 2, track["y"])
    page.mouse.up()
    slider.locator(".noUi-handle").focus()
    for press in range(presses):
        _wait_for_quiet(page, 250)
        page.evaluate("inputs.length = pictures.length = 0")
        page.keyboard.press("ArrowRight" if press % 2 else "ArrowLeft")
        page.wait_for_function("pictures.length > 0", polling=50)
        times.append(page.evaluate("pictures[0] - inputs[0]"))
    return float(median(times))


def _drag(page: Page, slider: Locator, seconds: float) -> tuple[float, float]:
    """To and fro over the middle 80% of the track, once every three seconds."""
    track = box(slider.locator(".noUi-base"))
    grab(page, slider)
    _wait_for_quiet(page, 250)
    page.evaluate("inputs.length = pictures.length = 0")
    began = time.monotonic()
    while (elapsed := time.monotonic() - began) < seconds:
        share = 0.1 + 0.8 * abs((elapsed / 1.5 + 0.5) % 2 - 1)
        page.mouse.move(track["x"] + share * track["width"], track["y"])
    page.mouse.up()
    _wait_for_quiet(page, 500)
    inputs, pictures = page.evaluate("[inputs, pictures]")
    during = sum(inputs[0] <= moment <= inputs[-1] for moment in pictures)
    return 1000 * during / (inputs[-1] - inputs[0]), max(0, pictures[-1] - inputs[-1])


def _wait_for_quiet(page: Page, ms: int) -> None:
    page.wait_for_function(QUIET, arg=ms, polling=50)
