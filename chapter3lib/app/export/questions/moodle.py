"""Moodle XML: a quiz question is multiple choice, and a problem is a cloze with numeric blanks."""

from base64 import b64encode
from html import escape
from pathlib import Path
from textwrap import dedent
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from ....checking.quiz import Option
from ..posed import Posed, written
from .markup import Markup, png
from .topic import Topic

_html = Markup(lambda latex: rf"\({escape(latex, quote=False)}\)").html  # for Moodle's MathJax


def write(topics: list[Topic], folder: Path) -> None:
    """One file. A problem's variants have their own category, for Moodle to draw one from."""
    bank = Element("quiz")
    for topic in topics:
        if topic.quiz:
            bank.append(_category(topic.title, "Quiz"))
        for number, (text, options) in enumerate(topic.quiz.items(), 1):
            bank.append(_choice(f"{topic.title}: quiz question {number}", text, options))
        for variants in topic.problems:
            bank.append(_category(topic.title, variants[0].title))
            for number, posed in enumerate(variants, 1):
                bank.append(_cloze(f"{posed.title}, variant {number:03}", posed))
    indent(bank)
    ElementTree(bank).write(folder / "questions.xml", encoding="UTF-8", xml_declaration=True)


def embedded(html: str) -> str:
    r"""HTML, as the feedback inside a cloze's blank.

    Moodle ends the feedback at a ~ or a } that has no backslash before it. It then decodes
    entities once, and lastly turns \} into } and \# into #. It never turns \~ into ~. So the
    backslash is no safe escape, and entities are used for all that has a meaning there.
    """
    kept = html.replace(r"\}", r"\\}").replace(r"\#", r"\\#")
    return kept.translate({ord(sign): f"&#{ord(sign)};" for sign in "&~#{}\\"})


def _category(*names: str) -> Element:
    question = Element("question", type="category")
    path = ["$course$", "top", "Chapter 3", *(name.replace("/", "//") for name in names)]
    _add_text(question, "category", "/".join(path))
    return question


def _choice(name: str, text: str, options: list[Option]) -> Element:
    question = Element("question", type="multichoice")
    _add_text(question, "name", name)
    _add_text(question, "questiontext", _html(text), format="html")
    settings = {"defaultgrade": "1", "single": "true", "shuffleanswers": "false"}
    for tag, value in settings.items():
        SubElement(question, tag).text = value
    for option in options:
        fraction = "100" if option.correct else "0"
        answer = _add_text(question, "answer", _html(option.text), format="html", fraction=fraction)
        _add_text(answer, "feedback", _html(option.why), format="html")
    return question


def _cloze(name: str, posed: Posed) -> Element:
    question, figure = Element("question", type="cloze"), posed.figure()
    pieces = [_html(posed.text)]
    if figure:
        source = "@@PLUGINFILE@@/picture.png"
        pieces.append(
            f'<p><img src="{source}" alt="{escape(posed.task.alt)}" class="img-fluid"></p>'
        )
    pieces.append("<p>Type each answer as a whole number or a decimal, not as a fraction.</p>")
    for place, blank in enumerate(posed.blanks):
        pieces.append(f"<p>{escape(blank.label)}: {_field(posed, place)}</p>")

    _add_text(question, "name", name)
    text = _add_text(question, "questiontext", "\n".join(pieces), format="html")
    if figure:
        file = SubElement(text, "file", name="picture.png", path="/", encoding="base64")
        file.text = b64encode(png(figure)).decode()
    _add_text(question, "generalfeedback", _html(posed.solution), format="html")
    hints = [dedent(posed.task.exercise.clue), *dict.fromkeys(b.advice for b in posed.blanks)]
    _add_text(question, "hint", _html("\n\n".join(hints)), format="html")
    return question


def _field(posed: Posed, place: int) -> str:
    """Moodle takes the first answer that fits, so the right one comes first."""
    blank = posed.blanks[place]
    answers = [f"={written(blank.value)}:{written(blank.tolerance)}"]
    # Where the right answer is exact, a wrong one may not be, and the student will round it.
    tolerance = written(blank.tolerance or 0.005)
    for value, remark in posed.mistakes_in(place).items():
        answers.append(f"%0%{written(value)}:{tolerance}#{embedded(_html(remark))}")
    return f"{{{blank.points}:NUMERICAL:{'~'.join(answers)}}}"


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
