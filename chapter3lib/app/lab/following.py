"""A working copy follows a course: the whole one, or a lecturer's choice."""

from pathlib import Path

from ..course import lesson_files
from ..courses.choice import remember, remembered
from ..courses.edition import edition, files_of
from ..courses.reading import Course
from . import workspace
from .trust import trust_lessons


def follow(folder: Path, course: Course | None) -> list[str]:
    """Bring the working copy up to date with this course. Returns lines that say what was done."""
    try:
        before = remembered(folder)
    except ValueError:
        before = None
    known = [*lesson_files(), *(before.own if before else [])]
    with edition(course) as lessons:
        report = workspace.update(folder, lessons[0].parent)
        names = {lesson.name for lesson in lessons}
        own = {lesson.name for lesson in course.own} if course else set()
        trust_lessons([lesson for lesson in lessons if lesson.name not in own])
    if course != before:
        dropped = [name for each in known if each.name not in names for name in files_of(each)]
        report += workspace.withdraw(folder, dropped)
        remember(course, folder)
    return report


def first_lesson(course: Course | None) -> str:
    return (course.lessons if course else lesson_files())[0].name
