"""Frames that cannot be drawn ahead, against a yardstick that asks for one at a time."""

import subprocess
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.browser import LivePanel

from .panels import CASES
from .timing import ROOT, drag, drag_a_point, notebook_of, run_again, slider_in

RELEASE = "8853afc9978061cf3c627fe3ff42a891f1e77f52"


def afresh() -> None:
    print("| Round trip, ms | Slider | First drag, pictures/s | Against the yardstick "
          "| A point's regions, pictures/s | Against it | Marker, moves/s |")  # fmt: skip
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder)
        yardstick, today = dict(_rates(Path(folder))), dict(_rates(ROOT))
    for row, (sliding, regions, marker) in today.items():
        first, second, _ = yardstick[row]
        print(
            f"| {row} | {sliding:.0f} | {sliding / first:.1f}× "
            f"| {regions:.0f} | {regions / second:.1f}× | {marker:.0f} |"
        )


def _rates(root: Path) -> Iterator[tuple[str, list[float]]]:
    """A moved point outdates every kept frame, and the slider's drag is too short to come back."""
    cells = [f"panel({name!r}, **{values})" for name, _, _, values in CASES.values()]
    with notebook_of(cells, root=root) as (notebook, relay):
        for relay.trip in (0, 0.1):
            for cell, (case, (_, _, label, _)) in enumerate(CASES.items()):
                rounds, page = [], notebook.page
                run_again(notebook, cell)
                slider = slider_in(notebook, cell, label)
                panel = LivePanel(page, notebook.show_cell(cell).locator(".c3-panel"))
                for _round in range(3):
                    marker, regions = drag_a_point(panel, 2)
                    rounds.append((drag(page, slider, 1), regions, marker))
                yield f"{1000 * relay.trip:.0f} | {case}", list(map(median, zip(*rounds)))
