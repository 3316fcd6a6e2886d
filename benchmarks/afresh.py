"""Frames that cannot be drawn ahead, against the first release, which asked for one at a time."""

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
    print("| Round trip, ms | Slider | Just after a point has moved | Dragging a point: regions "
          "| Its marker |\n|---|---|---|---|---|")  # fmt: skip
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder)
        runs = [dict(_rates(Path(folder))), dict(_rates(ROOT)), dict(_rates(ROOT, plain=True))]
    for row in runs[0]:
        sliding, regions, marker = zip(*(run[row] for run in runs))
        cells = [f"{a:.1f} → {b:.0f}: {b / a:.1f}× ({c:.0f})" for a, b, c in (sliding, regions)]
        print(f"| {row} | {' | '.join(cells)} | {marker[1]:.0f} ({marker[2]:.0f}) |")


def _rates(root: Path, plain: bool = False) -> Iterator[tuple[str, list[float]]]:
    """A moved point outdates every kept frame, and the slider's drag is too short to come back."""
    cells = [f"panel({name!r}, **{values})" for name, _, _, values in CASES.values()]
    with notebook_of(cells, plain=plain, root=root) as (notebook, relay):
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
