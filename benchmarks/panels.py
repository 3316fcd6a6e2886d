"""How fast the panels follow the hand, and whether their memory grows."""

from pathlib import Path

import psutil

from tools.catalogue import all_panels

from .timing import Timing, measure, notebook_of, slider_in

GAMMA = "rbf_gamma.reach"
HEADER = "| | input to picture, ms | pictures a second | last input to last picture, ms |"


def cell_for(panel: str) -> str:
    return f"from chapter3lib.panels import {panel.split('.')[0]}\n{panel}()"


def row(name: str, timing: Timing) -> None:
    print(
        f"| {name} | {timing.latency:.0f} | {timing.rate:.1f} | {timing.settle:.0f} |", flush=True
    )


def against_the_recipe() -> None:
    recipe = Path(__file__).with_name("usual_recipe.py").read_text(encoding="utf-8")
    with notebook_of([recipe, cell_for(GAMMA)]) as notebook:
        usual, ours = (measure(notebook.page, slider_in(notebook, i), 20, 12) for i in (0, 1))
    print(HEADER, "|---|---|---|---|", sep="\n")
    row("the usual recipe", usual)
    row("the γ panel", ours)
    ratios = usual.latency / ours.latency, ours.rate / usual.rate, usual.settle / ours.settle
    print("| ratio |", " | ".join(f"{ratio:.1f}×" for ratio in ratios), "|")


def each() -> None:
    """Every panel's first slider."""
    names = list(all_panels())
    print(HEADER, "|---|---|---|---|", sep="\n")
    with notebook_of([cell_for(name) for name in names]) as notebook:
        for index, name in enumerate(names):
            row(f"`{name}`", measure(notebook.page, slider_in(notebook, index), 5, 1.5))


def memory() -> None:
    """The kernel's resident memory and the page's heap, over 1,000 changes of γ after a warm-up."""
    with notebook_of([cell_for(GAMMA)]) as notebook:
        page = notebook.page
        kernel = psutil.Process(int(notebook.evaluate("__import__('os').getpid()")))
        devtools = page.context.new_cdp_session(page)
        slider_in(notebook, 0).locator(".noUi-handle").focus()
        print("| changes | kernel, MB | page, MB |\n|---|---|---|")
        for change in range(-99, 1001):
            page.evaluate("inputs.length = pictures.length = 0")
            page.keyboard.press("ArrowRight" if (change + 124) % 100 < 50 else "ArrowLeft")
            page.wait_for_function("pictures.length > 0")
            if change % 250 == 0:
                devtools.send("HeapProfiler.collectGarbage")
                heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
                print(f"| {change} | {kernel.memory_info().rss / 1e6:.1f} | {heap / 1e6:.1f} |")
