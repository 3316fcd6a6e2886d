"""What every lesson has, as a chapter of one book."""

import builtins
import re
from symtable import symtable

import pytest

from chapter3lib.app.course import tagged
from tests.helpers import ROOT
from tools.build_notebooks import SOURCES, read_source
from tools.minutes import sentence

each_lesson = pytest.mark.parametrize("source", SOURCES[1:], ids=lambda path: path.stem)


@each_lesson
def test_a_prediction_has_a_folded_answer_with_the_picture_after(source):
    asked = panel = False
    for cell in read_source(source).cells:
        assert "What happened" not in cell.source, "the build adds those words, and the fold"
        assert tagged(cell, "prediction") == ("> **Predict" in cell.source)
        if tagged(cell, "explanation"):
            assert not re.search(r"(?m)^#|<details", cell.source) and not tagged(cell, "prediction")
            assert "after" in cell.metadata or not panel, cell.source
            alts = cell.metadata.get("shows", [])
            assert all(len(alt) > 30 for alt in ([alts] if isinstance(alts, str) else alts))
            asked = panel = False
        if tagged(cell, "prediction"):
            assert not asked, "the prediction before this one has no explanation"
            asked, panel = True, False
        panel |= asked and cell.cell_type == "code" and "panels." in cell.source
    assert not asked


@each_lesson
def test_the_time_follows_the_rule(source):
    cells = read_source(source).cells
    assert sentence(cells) in " ".join(cell.source for cell in cells[:3])


@each_lesson
def test_optional_parts_say_so(source):
    optional = False
    for cell in read_source(source).cells:
        headed = bool(re.match(r"#+ .* \(optional\)", cell.source))
        assert headed == ("(optional)" in cell.source) and (tagged(cell, "optional") or not headed)
        if tagged(cell, "optional") != optional:
            assert headed or (optional and cell.source.startswith("#")), cell.source
        optional = tagged(cell, "optional")


@each_lesson
def test_it_ends_with_things_to_read(source):
    text = "\n".join(cell.source for cell in read_source(source).cells)
    readings = re.findall(r"(?m)^- .*", text.partition("\n## Read on\n")[2])
    assert 2 <= len(readings) <= 3
    assert all(re.search(r"\*.+\*.*([Cc]hapter|[Ss]ection)s? [\dA-Z]", line) for line in readings)


def test_no_macro_that_github_refuses():
    patterns = (
        "notebooks/*.md",
        "notebooks/src/*.py",
        "chapter3lib/exercises/**/*.py",
        "docs/*.md",
    )
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        assert not re.search(r"\\(operatorname|phantom|mbox)\b", path.read_text("utf-8")), path


@each_lesson
def test_it_links_to_its_problems(source):
    problems = f"problems/{source.stem}_problems.ipynb"
    assert f"]({problems})" in source.read_text("utf-8")
    assert (ROOT / "notebooks" / problems).exists()


@each_lesson
def test_the_main_path_uses_no_name_from_an_optional_part(source):
    code = [cell for cell in read_source(source).cells if cell.cell_type == "code"]
    known = set(dir(builtins)) | {"display"}
    for cell in (cell for cell in code if not tagged(cell, "optional")):
        table = symtable(cell.source, source.name, "exec")
        known |= {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        assert set(globals_read(table)) <= known, cell.source


def globals_read(table):
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from globals_read(inner)


@each_lesson
def test_its_last_cell_leads_on(source):
    assert tagged(read_source(source).cells[-1], "next")
