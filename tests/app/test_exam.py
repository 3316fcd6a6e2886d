"""`chapter3 export exam`: its folders, its seed, and what a paper and a scheme hold."""

import re
import shutil
from itertools import islice

import pytest
from bs4 import BeautifulSoup

from chapter3lib.app.cli import main
from chapter3lib.app.course import lesson_files
from chapter3lib.app.export import maths
from chapter3lib.app.export.exam import papers, setting
from chapter3lib.app.export.posed import versions
from chapter3lib.problems.paper.finding import paper_problems

SEED = "never-on-a-paper"


@pytest.fixture(autouse=True)
def no_font(monkeypatch):
    """Cutting the font down takes seconds. tests/slow prints with the real one."""
    monkeypatch.setattr(maths, "install", lambda folder: folder.mkdir(parents=True))


def export(folder, *options):
    return main(["export", "exam", str(folder), "--variants", "2", *options])


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.thorough
def test_a_paper_asks_and_its_scheme_answers(tmp_path):
    assert export(tmp_path, "--only", "18", "--seed", SEED, "--formulas") == 0
    drawn = islice(versions(paper_problems("text"), f"exam {SEED}"), 2)
    for variant, problems in zip(["001", "002"], drawn, strict=True):
        paper = page(tmp_path / f"papers/paper-{variant}.html")
        scheme = page(tmp_path / f"schemes/scheme-{variant}.html")
        cover = paper.select_one(".cover").get_text(" ")
        assert all(word in cover for word in ["Name", "ID", variant, "20 minutes", "24", "formula"])
        assert len(paper.select(".page")) == 4 and "$" not in paper.text + scheme.text
        blanks = [blank for problem in problems for blank in problem.blanks]
        assert len(paper.select(".answers .box")) == len(blanks)
        for blank, row in zip(blanks, scheme.table.select("tbody tr"), strict=True):
            label, value, tolerance, points = (cell.text for cell in row.select("td"))
            assert (label, float(value.replace("−", "-"))) == (blank.label, blank.value)
            assert tolerance == (f"± {blank.tolerance:g}" if blank.tolerance else "exact")
            assert int(points) == blank.points
        for only_in_scheme in ["The score includes b.", "Their weights add up to"]:
            assert only_in_scheme in scheme.text and only_in_scheme not in paper.text
        picture = (tmp_path / "papers" / paper.img["src"]).read_text(encoding="utf-8")
        assert all(code == code[:2] * 3 for code in re.findall(r": #(\w{6})", picture))
        assert (tmp_path / "schemes" / scheme.img["src"]).exists()

    assert [name for name, text in files(tmp_path).items() if SEED.encode() in text] == [
        "schemes/seed.txt"
    ]
    assert len(page(tmp_path / "papers/all.html").select(".cover")) == 2
    formulas = page(tmp_path / "papers/formulas.html").text
    assert "L1" in formulas and "Perceptron" not in formulas


def test_the_seed_is_random_and_the_kept_one_gives_the_same_papers_and_more(tmp_path):
    export(tmp_path / "a", "--only", "13")
    export(tmp_path / "b", "--only", "13")
    seed = (tmp_path / "a/schemes/seed.txt").read_text(encoding="utf-8").split()[1]
    export(tmp_path / "c", "--only", "13", "--seed", seed, "--variants", "3")
    a, b, c = (files(tmp_path / name) for name in "abc")
    for name in ("papers/paper-002.html", "schemes/scheme-002.html"):
        assert b[name] != a[name] == c[name]
    assert "papers/paper-003.html" in c and "papers/formulas.html" not in c


def test_an_exam_is_never_replaced(tmp_path, capsys):
    export(tmp_path, "--only", "13")
    before = files(tmp_path)
    assert export(tmp_path, "--only", "13") == 1
    assert "holds an exam" in capsys.readouterr().err and files(tmp_path) == before
    shutil.rmtree(tmp_path / "schemes")  # as if moved to a private place
    assert export(tmp_path, "--only", "13") == 1 and files(tmp_path).items() <= before.items()


@pytest.mark.parametrize(("minutes", "count"), [(10, 1), (125, 12), (250, 25), (999, 40)])
def test_the_problems_fit_the_time_and_are_spread_over_the_lessons(minutes, count):
    keys = list(setting.choose(lesson_files(), minutes, "s"))
    assert len(keys) == count
    assert len({key.partition(".")[0] for key in keys}) == min(count, 20)


@pytest.mark.thorough
def test_no_two_papers_are_the_same(tmp_path, monkeypatch):
    few = {"cables": paper_problems("constrained_optimization")["constrained_optimization.cables"]}
    texts = [posed.text for (posed,) in versions(few, "s")]
    assert 100 < len(texts) == len(set(texts)) <= 120
    monkeypatch.setattr(papers, "choose", lambda *_: few)
    with pytest.raises(ValueError, match="different papers"):
        papers.write(lesson_files(), tmp_path / "out", print, variants=200)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["exam", "--only", "00"], "no problems for paper"),
        (["exam", "--variants", "0"], "--variants"),
        (["exam", "--minutes", "0"], "--minutes"),
        (["exam", "--seed", ""], "--seed"),
        (["exam", "--format", "qti"], "only for export questions"),
        (["questions"], "--format"),
        (["questions", "--format", "qti", "--formulas"], "only for export exam"),
        (["site", "--seed", "1"], "--seed is only for"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, cause, tmp_path, capsys):
    assert main(["export", words[0], str(tmp_path / "out"), *words[1:]]) == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()
