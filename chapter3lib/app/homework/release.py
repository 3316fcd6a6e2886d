"""Steps of `nbgrader generate_assignment`, which makes the students' version of a source."""

import json
import re
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor
from nbgrader.utils import is_grade
from traitlets import CUnicode

from .notebooks import AFTER_STARTER, EXAMPLE_ID, EXAMPLE_SEED

HIDDEN = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS).*?END \1", re.S)
BARE_CHECK = re.compile(r"^(?!\s*(assert|#|sheet\.check\(|\w+ = )).*\.check\(", re.M)


class Release(NbGraderPreprocessor):
    """Put in the seed, and refuse an `Exercise` that would show its answer or pass everyone."""

    seed = CUnicode(help="With a student's id, it gives their numbers.").tag(config=True)

    def preprocess(self, nb: Any, resources: Any) -> Any:
        code = [cell for cell in nb.cells if cell.cell_type == "code"]
        exercises = any(re.search(r"\bExercise\(|\bexercises\b", cell.source) for cell in code)
        for cell in code:
            where = f"The cell that starts {cell.source[:40]!r}"
            if re.search(r"\bExercise\(", HIDDEN.sub("", cell.source)):
                raise NbGraderException(
                    f"{where} would show students an Exercise, with its answer. "
                    "Move it between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS."
                )
            if exercises and is_grade(cell) and BARE_CHECK.search(cell.source):
                raise NbGraderException(
                    f"{where} would give everyone its points, since check() never fails. "
                    "Write mark(exercise, answer), as docs/homework.md shows."
                )
            cell.source = cell.source.replace(EXAMPLE_ID, 'student = ""')
            cell.source = cell.source.replace(EXAMPLE_SEED, f"seed={json.dumps(self.seed)}")
        # For work that has lost its seed. The configuration may have another by then.
        nb.metadata.chapter3_seed = self.seed
        return nb, resources


class BarPlainMarking(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Any) -> Any:
        about = resources["nbgrader"]
        if not self.parent.parent.no_database:
            with Gradebook(about["db_url"]) as gradebook:
                bar_plain_marking(gradebook.find_notebook(about["notebook"], about["assignment"]))
                gradebook.db.commit()
        return nb, resources


def bar_plain_marking(notebook: Any) -> None:
    """If its configuration has a mistake, nbgrader goes on without it, and so without the sandbox.
    It then takes the kernel's name from the gradebook, so we put one there that cannot start."""
    name = "mend-nbgrader_config.py-first"
    notebook.kernelspec = json.dumps({"name": name, "display_name": name, "language": "python"})


class KeepStarter(ClearSolutions):
    """Where a cell has starter code, such as a bug to find, no stub follows it."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        starter = AFTER_STARTER in cell.source
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if starter:
            cell.source = cell.source.rstrip().removesuffix(self.code_stub["python"]).rstrip()
        return cell, resources
