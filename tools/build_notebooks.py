"""Build `notebooks/NN_name.ipynb` from `notebooks/src/NN_name.py`: `python run.py build [NN …]`.

The build runs one way and is deterministic: the same source and libraries give the same bytes.
After a change to prose alone, `--keep-outputs` gives those bytes without running the lesson.
A lesson's problem set is built with it. `python run.py build problems` builds the sets alone.
`python run.py build project` builds the student's project and its worked example.
"""

import json
import os
import sys
from base64 import b64decode, b64encode
from hashlib import sha256
from importlib import import_module
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from PIL import Image

from chapter3lib.app.course import tagged
from chapter3lib.app.homework.notebooks import METADATA, has_problems, practice
from chapter3lib.live.saving import keep_stills
from chapter3lib.live.source import source_of
from tools import explanations
from tools.lab_slides import add_slides

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
SOURCES = sorted((NOTEBOOKS / "src").glob("[0-9]*.py"))
PROJECTS = sorted((NOTEBOOKS / "src").glob("project*.py"))  # not lessons: no slides, no problems


def read_source(source: Path) -> Any:
    """The notebook without outputs or slides. A cell's id comes from its text, for small diffs."""
    notebook = jupytext.read(source, fmt="py:percent")
    seen: list[str] = []
    for cell in notebook.cells:
        for layout in ("lines_to_next_cell", "cell_marker"):
            cell.metadata.pop(layout, None)
        if tagged(cell, "function"):
            cell.source = _written_out(cell.source)
        key = f"{source.stem} {seen.count(cell.source)} {cell.source}"
        cell.id = sha256(key.encode()).hexdigest()[:8]
        seen.append(cell.source)
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook


def _written_out(line: str) -> str:
    """A `function` cell imports a panel's function. The notebook has that function's own text."""
    _, module, _, name = line.split()
    return source_of(getattr(import_module(module), name), repr)


def build(source: Path) -> Any:
    notebook = read_source(source)
    client = NotebookClient(notebook, timeout=300, record_timing=False, coalesce_streams=True)
    environment = os.environ | {"PYTHONPATH": str(NOTEBOOKS.parent)}
    with client.setup_kernel(cwd=NOTEBOOKS, stderr=DEVNULL, env=environment):
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index, client.code_cells_executed + 1)
            if tagged(cell, "explanation"):
                explanations.fold(cell, _pictures_after(client, index))
    notebook.metadata = nbformat.from_dict(METADATA)
    keep_stills(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("metadata", {}).pop("parts", None)  # a form's widgets have random names
            if output.get("name") == "stderr":
                raise SystemExit(f"{source.name} printed a warning:\n{output.text}")
            if "image/png" in output.get("data", {}):
                _shrink(output.data)
    if source not in PROJECTS:
        add_slides(notebook)
    return notebook


def _pictures_after(client: NotebookClient, index: int) -> list[list[str]]:
    cell, count = client.nb.cells[index], client.code_cells_executed
    if "after" not in cell.metadata:
        return []
    aside = nbformat.v4.new_code_cell(explanations.IN_THE_KERNEL.format(cell.metadata.after))
    client.coalesce_streams = False  # its search for carriage returns takes minutes on a long line
    client.execute_cell(aside, index, store_history=False)
    client.coalesce_streams = True
    client.nb.cells[index], client.code_cells_executed = cell, count
    printed = "".join(out.text for out in aside.outputs if out.get("name") == "stdout")
    return [[_small(png), caption] for png, caption in json.loads(printed.splitlines()[-1])]


def build_keeping_outputs(source: Path) -> Any:
    """The source's text with the outputs of the last build, whose code must be the same."""
    notebook, target = read_source(source), NOTEBOOKS / f"{source.stem}.ipynb"
    built = nbformat.read(target, 4).cells if target.exists() else []
    new, old = ([c for c in cells if c.cell_type == "code"] for cells in (notebook.cells, built))
    advice = f"run: python run.py build {source.stem.partition('_')[0]}"
    if [cell.source for cell in new] != [cell.source for cell in old]:
        raise ValueError(f"{source.name} has new code; {advice}")
    for cell, last in zip(new, old):
        cell.outputs, cell.execution_count = last.outputs, last.execution_count
    new, old = ([c for c in cells if "after" in c.metadata] for cells in (notebook.cells, built))
    if [cell.metadata.after for cell in new] != [cell.metadata.after for cell in old]:
        raise ValueError(f"{source.name} has a new `after`; {advice}")
    drawn = iter(old)
    for cell in notebook.cells:
        if tagged(cell, "explanation"):
            explanations.fold(
                cell, explanations.kept(next(drawn)) if "after" in cell.metadata else []
            )
    if source not in PROJECTS:
        add_slides(notebook)
    return notebook


def _shrink(data: dict[str, str]) -> None:
    full, small = data["image/png"], _small(data["image/png"])
    for kind in data:
        data[kind] = data[kind].replace(full, small)


def _small(png: str) -> str:
    """A palette of 256 colours makes the picture about a third of the size."""
    image, file = Image.open(BytesIO(b64decode(png))).convert("RGB"), BytesIO()
    small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(file, "PNG", optimize=True)
    return b64encode(file.getvalue()).decode()


def problem_sets(sources: list[Path]) -> dict[Path, Any]:
    """The notebook of problems for each of these lessons that has any, by its place."""
    lessons = filter(has_problems, (NOTEBOOKS / f"{source.stem}.ipynb" for source in sources))
    return {NOTEBOOKS / f"problems/{each.stem}_problems.ipynb": practice(each) for each in lessons}


def _save(target: Path, notebook: Any) -> None:
    target.parent.mkdir(exist_ok=True)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"Built {target.name} ({target.stat().st_size // 1000} kB)", flush=True)


def main(arguments: list[str]) -> None:
    prefixes = [argument for argument in arguments if argument != "--keep-outputs"]
    make = build if prefixes == arguments else build_keeping_outputs
    sources = SOURCES + PROJECTS
    chosen = [source for source in sources if source.name.startswith(tuple(prefixes) or "")]
    if not chosen and "problems" not in prefixes:
        raise SystemExit(f"No source in notebooks/src starts with {' or '.join(prefixes)}.")
    for source in chosen:
        try:
            notebook = make(source)
        except ValueError as error:
            raise SystemExit(str(error)) from error
        _save(NOTEBOOKS / f"{source.stem}.ipynb", notebook)
    for target, notebook in problem_sets(SOURCES if "problems" in prefixes else chosen).items():
        _save(target, notebook)


if __name__ == "__main__":
    main(sys.argv[1:])
