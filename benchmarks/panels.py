"""The C, γ, k and p panels, against the usual recipe and against ipympl."""

import time

from playwright.sync_api import Locator

from tools.browser import Notebook

from .timing import drag, latency, notebook_of, run_again, slider_in, stop_drawing_ahead

READING = 8  # seconds from a panel's appearing to the first touch

# Recipe → the panel, its control and that control's label, and where the other controls stand.
CASES: dict[str, tuple[str, str, str, dict[str, float]]] = {
    "gamma": ("rbf_gamma.reach", "gamma", "γ", {}),
    "rbf_C": ("rbf_gamma.reach", "C", "C", {}),
    "linear_C": ("slack.corridor", "C", "C", {}),
    "k": ("knn.neighbours", "k", "k", {"k": 100}),
    "p": ("knn.neighbours", "p", "p", {"k": 15, "p": 2.25}),
}


def against_the_recipe(plain: bool = False) -> None:
    cells = ["from benchmarks import recipes, transports"]
    for recipe, (name, control, _, values) in CASES.items():
        made = f"panel({name!r}, **{values})"
        cells += [f"recipes.{recipe}()", made, f"transports.through_ipympl({made}, {control!r})"]
    cells.append("transports.Floor()")
    print(
        "| Round trip, ms | Slider | Panel, ms | Recipe, ms | Ratio | ipympl, ms "
        "| Panel, pictures/s | Recipe, pictures/s | Ratio |\n|---|---|---|---|---|---|---|---|---|"
    )
    with notebook_of(cells, plain=plain) as (notebook, relay):
        page = notebook.page
        for relay.trip in (0, 0.1):
            for i, (recipe, (_, _, label, _)) in enumerate(CASES.items()):
                stop_drawing_ahead(page)  # or a panel in view would share the others' kernel
                slider = slider_in(notebook, 3 * i + 1)
                slow, few = latency(page, slider, 8, inwards=True), drag(page, slider)
                ipympl = latency(page, slider_in(notebook, 3 * i + 3), 8, inwards=True)
                stop_drawing_ahead(page, False)
                quick = latency(page, _untouched(notebook, 3 * i + 2, label), 15, inwards=True)
                many = drag(page, _untouched(notebook, 3 * i + 2, label))
                print(
                    f"| {1000 * relay.trip:.0f} | {recipe} "
                    f"| {quick:.1f} | {slow:.0f} | {slow / quick:.0f}× | {ipympl:.0f} "
                    f"| {many:.0f} | {few:.1f} | {many / few:.0f}× |",
                    flush=True,
                )
        floor = slider_in(notebook, len(cells) - 1)
        print(
            f"| | the floor | {latency(page, floor, 15):.1f} | | | | {drag(page, floor):.0f} | | |"
        )


def in_plain_jupyterlab() -> None:
    against_the_recipe(plain=True)


def _untouched(notebook: Notebook, cell: int, label: str) -> Locator:
    run_again(notebook, cell)
    appeared = time.monotonic()
    slider = slider_in(notebook, cell, label)
    time.sleep(max(0, appeared + READING - time.monotonic()))
    return slider
