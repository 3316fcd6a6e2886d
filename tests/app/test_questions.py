"""The question banks, read back as their systems read them, and answered rightly and wrongly."""

import re
from base64 import b64decode
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from chapter3lib.app.cli import main
from chapter3lib.app.course import lesson_files
from chapter3lib.app.export.posed import Blank
from chapter3lib.app.export.questions import moodle, qti
from chapter3lib.app.export.questions.topic import topic_of
from chapter3lib.checking.reading import flat

PNG = b"\x89PNG"
FEW = [lesson for lesson in lesson_files() if lesson.name[:2] == "18"]
SIZES = [
    pytest.param(FEW, 2, id="one lesson"),
    pytest.param(lesson_files(), 1, id="every lesson", marks=pytest.mark.thorough),
]


def exported(folder, format, lessons, variants):
    options = ["--format", format, "--variants", f"{variants}", "--seed", "s", "--only"]
    assert main(["export", "questions", str(folder), *options, *(x.name[:2] for x in lessons)]) == 0
    return [topic for lesson in lessons if (topic := topic_of(lesson, variants, "s"))]


def marks_rightly(exercise, ranges):
    """The right answer is inside every range, and each known mistake is outside one."""

    def inside(answer):
        pairs = zip(flat(answer), ranges, strict=True)
        return all(low - 1e-9 <= value <= high + 1e-9 for value, (low, high) in pairs)

    assert inside(exercise.answer)
    for remark, mistake in exercise.mistakes.items():
        assert not inside(mistake), remark


def cloze_fields(text):
    """Each blank's points and its (is right, value, tolerance, feedback), by Moodle's rules."""
    fields = []
    for points, body in re.findall(r"(?s)\{(\d+):NUMERICAL:(.*?)(?<!\\)\}", text):
        answers = []
        for answer in re.split(r"(?<!\\)~", body):
            found = re.fullmatch(r"(?s)(=|%0%)(-?[\d.]+):([\d.]+)(?:#(.*))?", answer)
            feedback = unescape(found[4] or "").replace(r"\}", "}").replace(r"\#", "#")
            answers.append((found[1] == "=", float(found[2]), float(found[3]), feedback))
        fields.append((int(points), answers))
    return fields


@pytest.mark.parametrize(
    "html",
    [r"\(\frac{a}{b} \in \{0, 1\}\)", "a ~ b # c } d", r"\~ \# ends in \\"[:-1], "&lt; &amp;#125;"],
)
def test_feedback_comes_out_of_a_cloze_as_it_went_in(html):
    ((_, answers),) = cloze_fields(f"{{1:NUMERICAL:%0%2:0#{moodle.embedded(html)}~=1:0}}")
    assert answers == [(False, 2, 0, html), (True, 1, 0, "")]


@pytest.mark.parametrize(("lessons", "variants"), SIZES)
def test_moodle(lessons, variants, tmp_path):
    topics = exported(tmp_path, "moodle", lessons, variants)
    bank = ElementTree.parse(tmp_path / "questions.xml").getroot()
    assert (
        bank[0].findtext("category/text").startswith(f"$course$/top/Chapter 3/{topics[0].title}/")
    )
    for question in bank.findall("question[name]"):
        assert not any("$" in text.text for text in question.iter("text"))

    quizzes = [options for topic in topics for options in topic.quiz.values()]
    for options, question in zip(quizzes, bank.findall("*[@type='multichoice']"), strict=True):
        answers = question.findall("answer")
        assert [each.get("fraction") == "100" for each in answers] == [o.correct for o in options]
        assert all(each.findtext("feedback/text") for each in answers)

    problems = [posed for topic in topics for variants in topic.problems for posed in variants]
    for posed, question in zip(problems, bank.findall("*[@type='cloze']"), strict=True):
        text = question.findtext("questiontext/text")
        fields = cloze_fields(text)
        rights = [answers[0] for _, answers in fields]
        assert sum(points for points, _ in fields) == 12 and all(right[0] for right in rights)
        marks_rightly(posed.task.exercise, [(v - gap, v + gap) for _, v, gap, _ in rights])
        for mistake in posed.task.exercise.mistakes.values():
            assert any(
                abs(value - wrong) <= gap and feedback
                for value, (_, answers) in zip(flat(mistake), fields)
                for _, wrong, gap, feedback in answers[1:]
            )
        assert question.findtext("generalfeedback/text")
        if posed.task.picture:
            file = question.find("questiontext/file")
            assert f"@@PLUGINFILE@@/{file.get('name')}" in text
            assert b64decode(file.text).startswith(PNG)


@pytest.mark.parametrize(("lessons", "variants"), SIZES)
def test_qti(lessons, variants, tmp_path):
    for topic in exported(tmp_path, "qti", lessons, variants):
        with ZipFile(tmp_path / f"{topic.name}.zip") as archive:
            held = {name: archive.read(name) for name in archive.namelist()}
        (name,) = (name for name in held if re.search(r"/text2qti_assessment_\w+\.xml", name))
        quiz = ElementTree.fromstring(held[name]).find("*/{*}section")
        for text in quiz.findall(".//{*}mattext"):
            assert not re.search(r"[$\\]|!\[", BeautifulSoup(text.text, "html.parser").text)

        for options, item in zip(topic.quiz.values(), quiz.findall("{*}item"), strict=True):
            choices = [label.get("ident") for label in item.findall(".//{*}response_label")]
            right = item.find(".//{*}respcondition[{*}setvar]//{*}varequal").text
            assert [choice == right for choice in choices] == [o.correct for o in options]
            assert len(item.findall("{*}itemfeedback")) == len(options)

        groups = iter(quiz.findall("{*}section"))
        for versions in topic.problems:
            parts = [next(groups).findall("{*}item") for _ in versions[0].blanks]
            for posed, *items in zip(versions, *parts, strict=True):
                ends = (".//{*}vargte", ".//{*}varlte")
                ranges = [[float(item.findtext(end)) for end in ends] for item in items]
                marks_rightly(posed.task.exercise, ranges)
                statement = BeautifulSoup(items[0].findtext(".//{*}mattext"), "html.parser")
                assert items[0].find("{*}itemfeedback[@ident='general_fb']") is not None
                if posed.task.picture:
                    picture = statement.select_one("img:not(.equation_image)")
                    assert picture["alt"] == posed.task.alt
                    assert held[unquote(picture["src"]).partition("/")[2]].startswith(PNG)


@pytest.mark.parametrize("value", [0, 0.011, -0.011])
def test_a_range_has_no_limit_of_0_which_text2qti_refuses(value):
    low, high = map(float, qti._range(Blank("w", value, abs(value), 1, ""))[1:-1].split(","))
    assert low and high and low < value < high


def test_a_lecturers_own_notebook_adds_nothing(tmp_path):
    assert topic_of(tmp_path / "21_my notes.ipynb", 1, "s") is None
