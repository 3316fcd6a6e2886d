"""What one lesson puts into a question bank."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from .... import exercises
from ....checking.quiz import Option, Quiz
from ....problems.paper.finding import paper_problems
from ...courses.reading import title_of
from ..posed import Posed, versions


@dataclass(frozen=True)
class Topic:
    """`name` suits a file. `problems` holds a list of variants for each problem."""

    name: str
    title: str
    quiz: dict[str, list[Option]]
    problems: list[list[Posed]]


def topic_of(lesson: Path, variants: int, seed: str) -> Topic | None:
    """None for a lesson with no questions, such as a lecturer's own notebook."""
    name = lesson.stem[3:]
    module = f"{exercises.__name__}.{name}"
    found = vars(import_module(module)) if name.isidentifier() and find_spec(module) else {}
    quizzes = [each for each in found.values() if isinstance(each, Quiz)]
    quiz = {text: options for each in quizzes for text, options in each.questions.items()}
    problems = [
        [posed for (posed,) in islice(versions({key: problem}, f"bank {seed}"), variants)]
        for key, problem in paper_problems(name).items()
    ]
    return Topic(lesson.stem, title_of(lesson), quiz, problems) if quiz or problems else None
