"""The folder of a question bank."""

import secrets
from collections.abc import Callable
from pathlib import Path

from ..folder import building
from . import moodle, qti
from .topic import topic_of

WRITERS = {"moodle": moodle.write, "qti": qti.write}


def write(
    lessons: list[Path],
    folder: Path,
    progress: Callable[[str], None],
    format: str,
    variants: int = 10,
    seed: str | None = None,
) -> None:
    """Write the lessons' quizzes, and this many variants of each of their paper problems."""
    seed = secrets.token_hex(8) if seed is None else seed
    with building(folder, f"{format} questions") as draft:
        topics = [topic for lesson in lessons if (topic := topic_of(lesson, variants, seed))]
        if not topics:
            raise ValueError("these lessons have no quiz, and no problems for a question bank")
        problems = [problem for topic in topics for problem in topic.problems]
        quizzed = sum(len(topic.quiz) for topic in topics)
        progress(f"{quizzed} quiz questions and {len(problems)} problems, with the seed {seed}")
        for problem in problems:
            if len(problem) < variants:
                progress(f'"{problem[0].title}" has only {len(problem)} different variants.')
        WRITERS[format](topics, draft)
