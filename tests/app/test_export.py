"""The export command, its folder, its maths, and the web edition's choice of frames."""

import os
import sys
from itertools import pairwise
from types import SimpleNamespace

import pytest
from PIL import Image

from chapter3lib.app.cli import main
from chapter3lib.app.export import folder, frames, grid
from chapter3lib.app.export.folder import RECORD, building
from chapter3lib.app.export.maths import mathml, typeset
from chapter3lib.live.controls import Choice, LogSlider, Slider


def export(target, files, kind="site"):
    with building(target, kind) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(root).as_posix(): path.read_text() for path in files}


def test_a_second_export_replaces_its_own_files_and_keeps_the_users(tmp_path):
    export(tmp_path / "out", {"a": "1", "old/b": "1"})
    (tmp_path / "out/CNAME").write_text("mine")
    export(tmp_path / "out", {"a": "2"})
    assert contents(tmp_path) == {"out/a": "2", "out/CNAME": "mine"}
    assert not (tmp_path / "out/old").exists()


@pytest.mark.parametrize("name", ["a", "new", "sub"])
def test_a_file_that_the_user_changed_or_put_in_the_way_is_kept(tmp_path, name):
    export(tmp_path / "out", {"a": "1"})
    (tmp_path / "out" / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="not as the export left it"):
        export(tmp_path / "out", {"a": "2", "new": "2", "sub/c": "2"})
    assert contents(tmp_path) == before


def test_a_folder_that_no_export_made_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    with pytest.raises(ValueError, match="no export made"):
        export(tmp_path, {"a": "1"})
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_the_other_kind_of_export_is_kept(tmp_path):
    export(tmp_path / "out", {"a": "1"}, "slides")
    with pytest.raises(ValueError, match="holds the slides export"):
        export(tmp_path / "out", {"a": "2"})


def test_a_failed_build_leaves_the_last_one(tmp_path):
    export(tmp_path / "out", {"a": "1"})
    with pytest.raises(KeyboardInterrupt), building(tmp_path / "out", "site") as draft:
        (draft / "a").write_text("2")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"out/a": "1"}


def test_a_move_cut_short_can_be_run_again(tmp_path, monkeypatch):
    export(tmp_path / "out", {"a": "1", "b": "1"})
    replace = os.replace
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(os, "replace", lambda a, b: 1 / 0 if b.name == "b" else replace(a, b))
        export(tmp_path / "out", {"a": "2", "b": "2"})
    export(tmp_path / "out", {"a": "3", "b": "3"})
    assert contents(tmp_path) == {"out/a": "3", "out/b": "3"}


def test_files_are_made_in_place_and_take_nothing_from_the_private_draft(tmp_path):
    (tmp_path / "plain").touch()
    with building(tmp_path / "out", "site") as draft:
        (draft / "a").touch(mode=0o600)
        assert not draft.is_relative_to(tmp_path)  # so a deep folder does not lengthen its paths
    assert (tmp_path / "out/a").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_path_too_long_for_windows_is_refused_before_any_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LONGEST_PATH", len(str(tmp_path / "out" / ("a" * 30))))
    export(tmp_path / "out", {"a" * 30: "1"})
    with pytest.raises(ValueError, match="at least 2 characters shorter"):
        export(tmp_path / "out", {"a" * 30: "2", "b" * 32: "2"})
    assert contents(tmp_path / "out") == {"a" * 30: "1"}


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        (".", [], "no export made"),
        ("mine", [], "is a file"),
        ("new", ["--only", "99"], "lesson 99"),
        ("new", ["--repository", "javascript:x"], "starts https://"),
    ],
)
def test_the_command_refuses_in_one_line(tmp_path, capsys, target, options, message):
    (tmp_path / "mine").write_text("mine")
    assert main(["export", "site", str(tmp_path / target), *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert contents(tmp_path) == {"mine": "mine"}


def test_a_missing_extra_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "chapter3lib.app.export.site", raising=False)
    monkeypatch.setitem(sys.modules, "pygments.formatters", None)
    assert main(["export", "site", str(tmp_path / "out")]) == 1
    advice = 'needs pygments.formatters. In the clone, run: pip install ".[site]"'
    assert advice in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_maths_is_typeset_only_in_running_text():
    plain = '<code>$a$</code><img alt="$a$"><p class="mathjax_ignore">$a$</p><b>$1</b><b>$2</b>'
    assert typeset(plain) == plain
    assert "<mi>a</mi><mo>&lt;</mo><mi>b</mi>" in typeset("<p>$a &lt; b$</p>")
    assert 'display="block"' in typeset("$$a$$")


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"\mathbb R", "<mi>ℝ</mi>"),
        (r"\mathcal L", "ℒ"),
        (r"\log x", '<mo lspace="0.1667em">'),
        ("t = -1", '<mo lspace="0" rspace="0">−</mo>'),
        (r"\lVert w\rVert - 1", "<mo>−</mo>"),
        (r"a \iff b", ">⟺</mo>"),
        (r"\arg\max_k z", "<mi>arg</mi>"),
        (r"\Big\lVert w", "‖"),
    ],
)
def test_maths_is_set_as_tex_would(latex, part):
    assert part in mathml(latex)


@pytest.mark.parametrize("latex", [r"\nosuch x", "x^"])
def test_maths_that_cannot_be_typeset_is_named(latex):
    with pytest.raises(ValueError, match="cannot typeset"):
        mathml(latex)


def plan(named=None, **controls):
    values = {name: control.value for name, control in controls.items()}
    return grid.choose(SimpleNamespace(controls=controls, values=values), named or {}, 72)


def test_the_grid_holds_the_opening_the_ends_and_what_the_text_names():
    axes = plan(
        {"C": [2500], "gamma": [0.01, 37], "data": []},
        data=Choice("data", ["XOR", "Iris"], "Iris"),
        gamma=LogSlider("γ", 1e-3, 1e3, 2),
        C=LogSlider("C", 0.1, 1e4, 1),
    )
    assert list(axes) == ["gamma", "C", "data"] and axes["data"] == ["XOR", "Iris"]
    assert {1e-3, 0.01, 2, 37, 1e3} <= {*axes["gamma"]} and axes["C"] == [1, 2500]
    assert axes["gamma"] == sorted({*axes["gamma"]})


def test_a_long_menu_keeps_the_entries_that_the_text_names():
    menu = Choice("across", [f"feature {i}" for i in range(30)], "feature 0")
    assert plan({"across": ["feature 12"]}, across=menu) == {"across": ["feature 0", "feature 12"]}


def test_controls_beyond_the_budget_are_left_to_the_notebook():
    axes = plan({"f": []}, **{name: Slider(name, 0, 100, 50) for name in "abcdef"})
    assert list(axes) == ["f"] and len(axes["f"]) > 20


def test_the_main_slider_stays_fine_beside_many_combinations():
    axes = plan(
        {"gamma": [1, 100], "C": [0.1, 10, 100, 1000], "data": []},
        gamma=LogSlider("γ", 1e-3, 1e3, 1),
        C=LogSlider("C", 0.01, 1e4, 1),
        data=Choice("data", ["XOR", "Iris"], "XOR"),
    )
    assert max(b / a for a, b in pairwise(axes["gamma"])) < 3.2
    assert axes["C"] == [0.1, 1, 10, 100, 1000]


def test_a_minor_control_that_the_text_speaks_of_can_still_move():
    axes = plan(
        {"gamma": [], "C": [1], "p": [2]},
        gamma=LogSlider("γ", 1e-3, 1e3, 1),
        C=LogSlider("C", 0.01, 1e4, 1),
        p=Choice("p", [1, 1.5, 2, 3, 10], 2, slider=True),
    )
    assert axes["C"] == [1, 1e4] and axes["p"] == [1, 2, 10]


def test_a_line_placed_by_hand_hides_its_answer_among_close_values():
    axes = plan(
        {"angle": [47], "offset": [-0.96]},
        angle=Slider("angle", 0, 180, 80),
        offset=Slider("offset", -2, 2, -0.6, 0.01),
    )
    for name, answer, near in (("angle", 47, 12), ("offset", -0.96, 0.2)):
        below, _, above = axes[name][axes[name].index(answer) - 1 :][:3]
        assert answer - near < below and above < answer + near
    assert sum(round(offset, 1) != offset for offset in axes["offset"]) > 6


def test_a_patch_on_its_backdrop_gives_the_frame():
    opening = Image.new("RGB", (70, 40), "white")
    frame = opening.copy()
    for pixel in ((16, 15), (69, 39)):  # the faintest change, and one in a square that is cut off
        frame.putpixel(pixel, (255, 255, 254))
    patch = frames._patch(frame, opening)
    assert Image.alpha_composite(opening.convert("RGBA"), patch).convert("RGB") == frame
    assert patch.getchannel("A").histogram()[255] == 16 * 16 + 6 * 8
    for whole in (opening, Image.new("RGB", (70, 60))):
        assert frames._patch(whole, opening) is whole
