"""QTI 1.2 for Canvas, a quiz for each lesson. We write text2qti's text, and it does the rest.

A numerical question there has a single blank. So each part of a problem is a question of its own,
in a group from which Canvas draws one variant.
"""

from html import escape
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from textwrap import indent

from text2qti.config import Config
from text2qti.markdown import Markdown
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from ....checking.quiz import Option
from ..posed import Blank, Posed, written
from .markup import Markup, png
from .topic import Topic

SMALLEST = 1e-4  # text2qti writes four decimals, and refuses a limit that is nearer to 0

_html = Markup(Markdown(Config()).latex_to_canvas_img).html


def write(topics: list[Topic], folder: Path) -> None:
    for topic in topics:
        lines = [f"Quiz title: {topic.title}"]
        for number, (text, options) in enumerate(topic.quiz.items(), 1):
            lines += _choice(f"Quiz question {number}", text, options)
        with TemporaryDirectory() as pictures:
            for number, variants in enumerate(topic.problems, 1):
                lines += _groups(variants, Path(pictures, f"{topic.name}-{number}"))
            QTI(Quiz("\n".join(lines), config=Config())).save(folder / f"{topic.name}.zip")


def _choice(title: str, text: str, options: list[Option]) -> list[str]:
    lines = [f"Title: {title}", _entry("1.", _block(text))]
    for letter, option in zip(ascii_lowercase, options):
        mark = "*" if option.correct else ""
        lines += [
            _entry(f"{mark}{letter})", _block(option.text)),
            _entry("...", _block(option.why)),
        ]
    return lines


def _groups(variants: list[Posed], stem: Path) -> list[str]:
    statements = [
        _block(posed.text) + _picture(posed, Path(f"{stem}-{number}.png"))
        for number, posed in enumerate(variants, 1)
    ]
    lines = []
    for place, part in enumerate(variants[0].blanks):
        lines += ["GROUP", "pick: 1", f"points per question: {part.points}"]
        for number, (posed, statement) in enumerate(zip(variants, statements), 1):
            lines += [
                f"Title: {posed.title}: {part.label}, variant {number}",
                f"Points: {part.points}",
                *_numerical(posed, place, statement),
            ]
        lines.append("END_GROUP")
    return lines


def _numerical(posed: Posed, place: int, statement: str) -> list[str]:
    blank = posed.blanks[place]
    if len(posed.blanks) > 1:
        statement += f"\n\n<p><strong>Here, give only {escape(blank.label)}.</strong></p>"
    lines = [_entry("1.", statement), _entry("...", _block(posed.solution))]
    mistakes = posed.mistakes_in(place).items()
    remarks = [f"If you answered {written(value)}: {remark}" for value, remark in mistakes]
    if feedback := "\n\n".join([*remarks, blank.advice]).strip():
        lines.append(_entry("-", _block(feedback)))
    return [*lines, f"= {_range(blank)}"]


def _range(blank: Blank) -> str:
    margin = max(blank.tolerance, SMALLEST)
    low, high = round(blank.value - margin, 4), round(blank.value + margin, 4)
    return f"[{low or -SMALLEST:.4f}, {high or SMALLEST:.4f}]"


def _picture(posed: Posed, path: Path) -> str:
    """text2qti packs the pictures that it finds in Markdown."""
    figure = posed.figure()
    if not figure:
        return ""
    path.write_bytes(png(figure))
    return f"\n\n![{posed.task.alt}](<{path.as_posix()}>)"


def _block(markdown: str) -> str:
    """Our own HTML, which text2qti's other dialect of Markdown leaves as it is."""
    return f"<div>{_html(markdown)}</div>"


def _entry(marker: str, text: str) -> str:
    """Every line is indented alike, so that no text can be taken for a marker."""
    return marker + indent(text, " " * 4)[len(marker) :]
