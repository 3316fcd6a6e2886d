"""What panels need to know of the notebook's cells and its kernel."""

import gc
import sys
import threading
from functools import cache
from traceback import walk_stack
from typing import Any

from IPython import get_ipython
from ipywidgets import Box
from ipywidgets.widgets import widget as all_widgets

OURS = "chapter3-"  # the id of a panel's widget starts with this
_shown: dict[str, tuple[str, list[Any]]] = {}  # cell → (its latest run, the panels it showed)


def running_cell() -> str | None:
    """The id of the cell that the kernel's present request names, if it names one."""
    request = getattr(get_ipython(), "parent_header", None)
    return request["metadata"].get("cellId") if request else None


def on_page(panel: Any) -> None:
    """Note that the running cell shows this panel, and close what its previous run showed.

    ipywidgets keeps every widget for ever, so without this each re-run would leak a figure. A
    request that names no cell, such as a button's or Voila's, replaces nothing.
    """
    request = getattr(get_ipython(), "parent_header", None)
    if not request:
        return
    cell = running_cell() or request["header"]["msg_id"]
    run, panels = _shown.get(cell, ("", []))
    if run == request["header"]["msg_id"]:
        panels.append(panel)
        return
    _shown[cell] = request["header"]["msg_id"], [panel]
    for old in panels:
        if not any(old in others for _, others in _shown.values()):
            old.close()
            _forget(old, get_ipython())
            _unbox(old, successor=panel)
    if panels:
        gc.collect()  # a figure refers to itself, so it would linger until a rare full collection


def _forget(panel: Any, shell: Any) -> None:
    """IPython keeps each cell's result, which here is a panel's fits, and also its picture."""
    history = shell.history_manager
    for number in [n for n, result in history.output_hist.items() if result is panel]:
        for kept in (history.output_hist, getattr(history, "outputs", {})):
            kept.pop(number, None)
        for names in (shell.user_ns, shell.user_ns_hidden):
            if names.get(f"_{number}") is panel:
                del names[f"_{number}"]


def _unbox(panel: Any, successor: Any) -> None:
    """The boxes of a cell's previous run are kept for ever too, and would keep the panel.

    A box that holds the successor is in use: it opens the panel again, if it still wants it.
    """
    for box in list(getattr(all_widgets, "_instances", {}).values()):
        if isinstance(box, Box) and panel in box.children and successor not in box.children:
            box.children = [child for child in box.children if child is not panel]


def a_cell_is_running() -> bool:
    """Only a request on a thread of its own, as under a plain JupyterLab, can meet one."""
    main = sys._current_frames().get(threading.main_thread().ident or 0)
    return main is not None and any(f.f_code.co_name == "run_code" for f, _ in walk_stack(main))


@cache
def keep_status_still(kernel: Any) -> None:
    """Do not announce "busy" for a frame. JupyterLab would redraw its indicators twice for each,
    which costs a drag a third of its frames. A panel that has to wait says so itself."""
    if not (announce := getattr(kernel, "_publish_status", None)):
        return

    def unless_for_a_frame(status: str, channel: str, *more: Any, **named: Any) -> None:
        widget = kernel.get_parent(channel).get("content", {}).get("comm_id", "")
        if status != "busy" or not widget.startswith(OURS):
            announce(status, channel, *more, **named)

    kernel._publish_status = unless_for_a_frame
