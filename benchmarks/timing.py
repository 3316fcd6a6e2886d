"""Time a slider in the browser, from the input event to the loading of the picture."""

import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator, Page

from tools.browser import PANEL, LivePanel, Notebook, centre, running_lab
from tools.relay import Relay

# Both clocks are the page's own, and any picture counts, so every way of drawing is timed alike.
LISTEN = """() => {
    window.inputs = []; window.pictures = [];
    for (const type of ["keydown", "mousemove"])
        document.addEventListener(type, event => inputs.push(event.timeStamp), true);
    const note = () => pictures.push(performance.now());
    document.addEventListener("load", event => event.target.matches("img") && note(), true);
    const context = CanvasRenderingContext2D.prototype, draw = context.drawImage;
    context.drawImage = function (...given) {
        draw.apply(this, given);
        if (this.canvas.isConnected) note();
    };
}"""
QUIET = f"""ms => performance.now() - Math.max(0, ...inputs, ...pictures) > ms &&
    ![...{PANEL}.sessionContext.session.kernel._futures.values()].some(
        ({{msg: {{content}}}}) => content.comm_id && content.data?.content?.kind !== "ahead")"""  # noqa: E501
# A hand moves on, whether or not the page has answered. Playwright's mouse waits for the answer,
# which holds it to about 30 moves a second, so the moves of a drag are made in the page. The
# recipe has ipywidgets' slider, which follows the mouse; a panel has the browser's own.
SWEEP = """async (slider, [sweep, duration]) => {
    const own = slider.querySelector("[type=range]");
    const track = slider.querySelector(".noUi-base")?.getBoundingClientRect();
    for (const began = performance.now(); performance.now() - began < duration; ) {
        const phase = ((await new Promise(requestAnimationFrame)) - began) / sweep;
        const along = 0.1 + 0.8 * Math.abs(((phase + 0.5) % 2) - 1);
        const move = {clientX: track?.x + track?.width * along || 0, clientY: track?.y, buttons: 1};
        document.documentElement.dispatchEvent(new MouseEvent("mousemove", {...move, bubbles: true}));
        if (own && own.valueAsNumber !== Math.round(along * own.max)) {
            own.value = Math.round(along * own.max);
            own.dispatchEvent(new Event("input"));
        }
    }
}"""
# A point goes round in a small circle. Returns how often its marker moved.
CIRCLE = """async (picture, [x, y, duration]) => {
    let moves = 0;
    const marker = picture.parentNode.querySelector(".c3-marker");
    if (marker) new MutationObserver(() => moves++).observe(marker, {attributes: true});
    for (const began = performance.now(); performance.now() - began < duration; ) {
        const turn = ((await new Promise(requestAnimationFrame)) - began) / 200;
        const move = {clientX: x + 30 * Math.sin(turn), clientY: y + 30 * Math.cos(turn) - 30, buttons: 1};
        picture.dispatchEvent(new PointerEvent("pointermove", {...move, pointerId: 1, bubbles: true}));
        inputs.push(performance.now());
    }
    return moves;
}"""
# How many steps a slider has, and how far along it stands.
STOPS = """slider => {
    const own = slider.querySelector("[type=range]");
    if (own) return [Number(own.max), own.value / own.max];
    const api = slider.querySelector(".noUi-target").noUiSlider, {range, step} = api.options;
    return [(range.max - range.min) / step, (api.get(true) - range.min) / (range.max - range.min)];
}"""
ROOT = Path(__file__).parent.parent
SETUP = """import sys; sys.path.insert(0, {root!r})
from numpy import inf
from tools.catalogue import all_panels
def panel(name, **values):
    made = all_panels()[name]()
    made.set(**values)
    return made
"""


@contextmanager
def notebook_of(
    cells: list[str], *, plain: bool = False, ahead: bool = True, root: Path = ROOT
) -> Iterator[tuple[Notebook, Relay]]:
    """These cells, run in JupyterLab, behind a relay. They can import the benchmarks, and call
    `panel`. `root` is the copy of the course that is run."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    content = nbformat.v4.new_notebook(metadata=kernel)
    content.cells = [nbformat.v4.new_code_cell(code) for code in [*cells, ""]]
    content.cells[0].source = SETUP.format(root=str(root)) + cells[0]
    with chdir(root), running_lab(plain=plain) as lab, lab.slowly() as (far, relay):
        nbformat.write(content, lab.folder / "benchmark.ipynb")
        with far.open("benchmark.ipynb") as notebook:
            stop_drawing_ahead(notebook.page)
            notebook.run_all()
            stop_drawing_ahead(notebook.page, not ahead)
            notebook.page.evaluate(LISTEN)
            yield notebook, relay


def stop_drawing_ahead(page: Page, value: bool = True) -> None:
    """The page is told that its tab is hidden, so each frame waits for the kernel."""
    hide = "value => void Object.defineProperty(document, 'hidden', {value, configurable: true})"
    page.evaluate(hide, value)


def run_again(notebook: Notebook, cell: int) -> None:
    notebook.page.mouse.move(0, 0)
    notebook.show_cell(cell)
    notebook.page.evaluate(f"{PANEL}.content.activeCellIndex = {cell}")
    notebook.command("notebook:run-cell")


def slider_in(notebook: Notebook, cell: int, label: str = "") -> Locator:
    """The cell's slider with this label, or its first, scrolled into view."""
    sliders = notebook.show_cell(cell).locator(".widget-slider, .c3-slider")
    named = sliders.filter(has=notebook.page.get_by_text(label, exact=True)) if label else sliders
    named.first.evaluate("node => node.scrollIntoView()")
    centre(notebook.show_cell(cell).locator(".jp-OutputArea").first)
    return named.first


def latency(page: Page, slider: Locator, presses: int, *, inwards: bool = False) -> float:
    """Steps with the arrow keys from where the slider stands: to and fro, or all `inwards`."""
    slider.get_by_role("slider").focus()
    times, (steps, along) = [], slider.evaluate(STOPS)
    keys = ["ArrowRight", "ArrowLeft"][:: 1 if along < 0.5 else -1]
    if inwards:  # each step is to a new value, so no cache can answer it
        presses = min(presses, (1 + round(steps)) // 2)
        keys = keys[:1]
    for press in range(presses):
        _wait_for_quiet(page, 250)
        page.evaluate("inputs.length = pictures.length = 0")
        page.keyboard.press(keys[press % len(keys)])
        time.sleep(0.15)  # asking the page any sooner would take a core from it
        page.wait_for_function("pictures.length > 0", polling=100)
        times.append(page.evaluate("pictures[0] - inputs[0]"))
    return float(median(times))


def drag(page: Page, slider: Locator, seconds: float = 3) -> float:
    """Pictures a second, to and fro over the middle 80% of the track at 60 of its stops a second."""
    sweep = 0.8 * slider.evaluate(STOPS)[0] / 60
    slider.get_by_role("slider").hover()
    page.mouse.down()
    page.evaluate("inputs.length = pictures.length = 0")
    slider.evaluate(SWEEP, [1000 * sweep, 1000 * seconds])
    return _let_go(page)


def drag_a_point(panel: LivePanel, seconds: float = 3) -> tuple[float, float]:
    """Moves of the marker, and pictures, a second."""
    x, y = panel.grips()[-1]
    panel.page.mouse.move(x, y)
    panel.page.mouse.down()
    panel.page.evaluate("inputs.length = pictures.length = 0")
    moves = panel.picture.evaluate(CIRCLE, [x, y, 1000 * seconds])
    return moves / seconds, _let_go(panel.page)


def _let_go(page: Page) -> float:
    inputs, pictures = page.evaluate("[inputs, pictures]")
    page.mouse.up()
    _wait_for_quiet(page, 100)
    during = sum(inputs[0] <= moment <= inputs[-1] for moment in pictures)
    return float(1000 * during / (inputs[-1] - inputs[0]))


def _wait_for_quiet(page: Page, ms: int) -> None:
    page.wait_for_function(QUIET, arg=ms, polling=100)
