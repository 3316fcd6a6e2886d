"""What drawing ahead costs: a cell's wait, Run All's time, and each lesson's traffic and work."""

import time
from statistics import median

import psutil

from chapter3lib.app.course import lesson_files
from tools.browser import PANEL, Notebook, is_panel, running_lab

from .timing import notebook_of, run_again, slider_in, stop_drawing_ahead

START_A_CELL = f"""() => new Promise(done => {{
    const began = performance.now(), kernel = {PANEL}.sessionContext.session.kernel;
    kernel.requestExecute({{code: "pass"}}).onIOPub = ({{header}}) =>
        header.msg_type === "execute_input" && done(performance.now() - began);
}})"""


def waiting() -> None:
    print("| While this draws ahead | A cell starts after, ms | At worst |\n|---|---|---|")
    names = ["rbf_gamma.reach", "knn.neighbours", "multiclass.strategies", "your_own_data.regions"]
    with notebook_of([f"panel({name!r})" for name in names]) as (notebook, _):
        for cell, name in enumerate(names):
            run_again(notebook, cell)
            slider_in(notebook, cell).hover()  # so that all its stops are drawn
            waits = []
            for _try in range(20):
                time.sleep(0.1)
                waits.append(notebook.page.evaluate(START_A_CELL))
            print(f"| `{name}` | {median(waits):.0f} | {max(waits):.0f} |", flush=True)

    print("\n| Run All, with a panel in view | In a hidden tab, s | Drawing ahead, s | Ratio |")
    print("|---|---|---|---|")
    with running_lab() as lab:
        for name in ("03_log_likelihood.ipynb", "12_rbf_gamma.ipynb"):
            with lab.open(name) as notebook:
                notebook.run_all()
                pairs = [(_run_all(notebook, True), _run_all(notebook, False)) for _ in range(11)]
                still, drawing = map(median, zip(*pairs))
                print(f"| {name[:2]} | {still:.1f} | {drawing:.1f} | {drawing / still:.2f} |")


def traffic() -> None:
    """Each panel is looked at until it has drawn all that it will."""
    print("| Lesson | Sent, MB | Kept by the page, MB | Kernel's CPU, s | Then, in 3 s |")
    print("|---|---|---|---|---|")
    with running_lab() as lab, lab.slowly() as (far, relay):
        for lesson in lesson_files():
            with far.open(lesson.name) as notebook:
                notebook.run_all()
                kernel = psutil.Process(int(notebook.evaluate("__import__('os').getpid()")))
                sent, began = relay.received, sum(kernel.cpu_times()[:2])
                for _panel in notebook.panels():
                    time.sleep(2)  # a panel draws nothing until it has stayed in view
                    before = 0
                    while relay.received - before > 3000:  # JupyterLab polls its server
                        before = relay.received
                        time.sleep(1.5)
                kept, drawn = notebook.page.evaluate("chapter3.bytes"), sum(kernel.cpu_times()[:2])
                time.sleep(3)
                print(
                    f"| {lesson.name[:2]} | {(relay.received - sent) / 1e6:.0f} | {kept / 1e6:.0f} "
                    f"| {drawn - began:.0f} | {sum(kernel.cpu_times()[:2]) - drawn:.2f} |",
                    flush=True,
                )


def _run_all(notebook: Notebook, hidden: bool) -> float:
    cells, page = notebook.cells(), notebook.page
    first = next(i for i, cell in enumerate(cells) if any(map(is_panel, cell.get("outputs", []))))
    stop_drawing_ahead(page, hidden)
    began = time.monotonic()
    page.evaluate("void (window.running = jupyterapp.commands.execute('notebook:run-all-cells'))")
    time.sleep(0.3)
    notebook.show_cell(first)
    page.evaluate("running.then(() => {})")
    return time.monotonic() - began
