"""The options of `chapter3 export` that belong to an exam or a question bank."""

from argparse import ArgumentParser, Namespace
from typing import Any

KINDS = {
    "variants": ("exam", "questions"),
    "seed": ("exam", "questions"),
    "minutes": ("exam",),
    "formulas": ("exam",),
    "format": ("questions",),
}
NEXT = {
    "exam": "Print papers/all.html in {folder}. Keep the folder schemes to yourself.",
    "questions": "Import what is in {folder}, as docs/exams.md shows.",
}


def add_to(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("exam and questions").add_argument
    add("--variants", type=int, metavar="N", help="default: 4 papers, or 10 of each question")
    add("--seed", metavar="S", help="any text, which fixes the numbers; default: random")
    add("--minutes", type=int, metavar="M", help="the exam's time; default: at most 120")
    add("--formulas", action="store_true", default=None, help="give the exam a formula sheet")
    add("--format", choices=("moodle", "qti"), help="of the questions; qti is for Canvas")


def settings(options: Namespace) -> dict[str, Any]:
    """Those that were given, as keywords for the writer."""
    given = {name: value for name in KINDS if (value := getattr(options, name)) is not None}
    for name in given:
        if options.kind not in KINDS[name]:
            raise ValueError(f"--{name} is only for export {' and export '.join(KINDS[name])}")
    if options.kind == "questions" and "format" not in given:
        raise ValueError("give --format moodle, or --format qti for Canvas")
    if given.get("variants", 1) < 1:
        raise ValueError("--variants must be at least 1")
    if not given.get("seed", "random").strip():
        raise ValueError("--seed is empty; leave it out to get a random one")
    return given
