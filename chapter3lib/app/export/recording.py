"""Runs the lessons, and gives them back with stored frames in place of their live panels."""

import ast
import re
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from joblib import Parallel, cpu_count, delayed
from traitlets.config import Config

from ...checking.feedback import Text
from ...live.joining import BROWSER, page_script
from ...live.panel import Panel
from ...live.saving import MARK
from ..course import tagged
from .afterwards import named_values, states
from .frames import Album
from .grid import Named
from .wording import reword

WEB = Path(__file__).with_name("web")
TEMPLATES = Environment(loader=FileSystemLoader(WEB), autoescape=True, undefined=StrictUndefined)
WORKERS = 4  # at most: each holds a whole lesson in memory
ON_SOLUTION = "*This is what the exercise’s solution gives.*"
_NEEDS_A_KERNEL = re.compile(
    r"(?<![\w.])(panels|exercises|diagrams|forms)\.|chapter3lib\.(panels|exercises)"
)
_SOLVED = re.compile(r"<summary>Solution</summary>\s*```python\n(.*?)```", re.DOTALL)


def record(lessons: list[Path], album: Album, progress: Callable[[str], Any]) -> dict[Path, Any]:
    """Each lesson's notebook. The pictures and their player are written into the album's folder."""
    for folder in ("assets", "frames"):
        (album.root / folder).mkdir(exist_ok=True)
    (album.root / "assets/panel.css").write_bytes((BROWSER / "panel.css").read_bytes())
    (album.root / "assets/panel.js").write_text(page_script(WEB / "stored.js"), encoding="utf-8")
    progress("Drawing the panels' frames, which takes up to a minute for each lesson ...")
    start, notebooks = monotonic(), {}
    # With one worker, joblib would run the lessons in this process.
    count = max(2, min(cpu_count(), WORKERS, len(lessons)))
    workers = Parallel(count, return_as="generator", batch_size=1)
    results = workers(delayed(_record)(lesson.absolute(), album) for lesson in lessons)
    for done, (notebook, lesson) in enumerate(zip(results, lessons), 1):
        notebooks[lesson] = notebook
        progress(f"[{done}/{len(lessons)}] {lesson.stem} ({monotonic() - start:.0f} s so far)")
    return notebooks


def _record(lesson: Path, album: Album) -> Any:
    """This takes over the process, so give it one of its own."""
    plt.switch_backend("agg")
    notebook = nbformat.read(lesson, as_version=4)
    shown: list[Panel] = []
    with TemporaryDirectory() as scratch, chdir(lesson.parent), capture_output(display=False):
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Any = InteractiveShell.instance(config=config, ipython_dir=scratch)
        shell.reset()
        shell.display_formatter.ipython_display_formatter.for_type(Panel, shown.append)
        for number, cell in enumerate(notebook.cells, 1):
            try:
                reword(cell)
                if cell.cell_type == "code":
                    named = named_values(cell, notebook.cells[number:])
                    _run(cell, shell, shown, album, named)
                    cell.source = _for_readers(cell.source) * (not tagged(cell, "hide-input"))
                for panel in states(cell.metadata.get("after", []), shown, shell.user_ns):
                    words, alt, rest = re.split(
                        r"(?m)^!\[(.*)\]\(attachment:.*", cell.source, maxsplit=1
                    )
                    cell.source = (
                        words + _html("picture", pictures=album.of_state(panel), alt=alt) + rest
                    )
            except Exception as error:
                raise ValueError(f"cell {number} of {lesson.name} failed with {error!r}") from error
    return notebook


def _run(cell: Any, shell: Any, shown: list[Panel], album: Album, named: Named) -> None:
    before = len(shown)
    with patch.object(plt, "close", wraps=plt.close) as close:  # `c3.show` closes what it shows
        ran = shell.run_cell(cell.source)
        ran.raise_error()
    panels, figures = shown[before:], [call.args[0] for call in close.call_args_list]
    for output in cell.outputs:
        data, metadata = output.get("data", {}), output.get("metadata", {})
        if "image/png" in data and metadata.get(MARK):
            if not panels:
                raise ValueError("it no longer shows its panel")
            panel = album.of_panel(panels.pop(0), named)
            data["text/html"] = _html("panel", panel=panel, solved="panels.your_" in cell.source)
        elif "image/png" in data and "text/html" in data:
            pictures = album.of_figure(figures.pop(0))
            data["text/html"] = _html("picture", pictures=pictures, alt=data["text/plain"])
        elif type(ran.result) is Text and cell.source.startswith("exercises."):  # not a check
            data["text/markdown"] = f"{ON_SOLUTION}\n\n{ran.result.markdown}"
        elif solution := _SOLVED.search(data.get("text/markdown", "")):
            shell.run_cell(solution[1]).raise_error()  # for a panel that runs the learner's code


def _for_readers(code: str) -> str:
    """The code without the statements that only call up a panel or check an answer."""
    lines: list[Any] = code.split("\n")
    for node in ast.parse(InteractiveShell.instance().transform_cell(code)).body:
        if _NEEDS_A_KERNEL.search(ast.unparse(node)):
            for index in range(node.lineno - 1, node.end_lineno or 0):
                lines[index] = None
    return re.sub(
        r"\n{4,}", "\n\n\n", "\n".join(line for line in lines if line is not None)
    ).strip()


def _html(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html.j2").render(values)
