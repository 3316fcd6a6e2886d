"""`chapter3 lab`'s working copy, and `run.py`'s installs."""

import os
import shutil
import sys

import pytest

import run
from chapter3lib._files import shipped
from chapter3lib.app import cli
from chapter3lib.app.lab import server, workspace


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    for name in "abc":
        (tmp_path / f"course/{name}.ipynb").write_text("first")
    return tmp_path / "course"


def contents(folder):
    return {path.stem: path.read_text() for path in folder.glob("*.ipynb")}


def test_adds_refreshes_and_never_touches_an_edit(course, tmp_path):
    mine = tmp_path / "my work"
    workspace.update(mine, course)
    (mine / "a.ipynb").write_text("my answers")
    (mine / "c.ipynb").unlink()
    stamp = (mine / "a.ipynb").stat().st_mtime_ns
    workspace.update(mine, course)
    assert contents(mine) == {"a": "my answers", "b": "first", "c": "first"}
    for name in "abd":
        (course / f"{name}.ipynb").write_text("second")
    assert any("Kept your a.ipynb" in line for line in workspace.update(mine, course))
    assert contents(mine) == {"a": "my answers", "b": "second", "c": "first", "d": "second"}
    assert (mine / "a.ipynb").stat().st_mtime_ns == stamp


@pytest.mark.parametrize("record", ["", "{", "[]", '{"files": 3}'])
def test_a_damaged_record_loses_nothing(course, tmp_path, record):
    workspace.update(tmp_path / "w", course)
    (tmp_path / "w/a.ipynb").write_text("mine")
    (tmp_path / "w" / workspace.RECORD).write_text(record)
    workspace.update(tmp_path / "w", course)
    assert contents(tmp_path / "w")["a"] == "mine"


def test_options_go_to_jupyterlab(monkeypatch, tmp_path, capsys):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "launch", lambda *arguments: launched.append(arguments))
    assert cli.main(["lab", "--port", "9999"]) == 0
    assert launched == [(tmp_path / "workspace", "00_start_here.ipynb", ["--port", "9999"])]
    assert (tmp_path / "workspace" / "00_start_here.ipynb").exists()
    (tmp_path / "file").touch()
    assert cli.main(["lab", "file"]) == cli.main(["lab", str(shipped("notebooks"))]) == 1
    assert capsys.readouterr().err.count("cannot set up") == 2


def test_installs_only_when_needed(monkeypatch, tmp_path):
    for name in ("constraints.txt", "pyproject.toml"):
        shutil.copy(run.ROOT / name, tmp_path)
    installs, exit_codes = [], [1, 0, 0, 0, 0]

    def create(folder, **_):
        python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()

    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run, "version_in", lambda folder: sys.version * folder.exists())
    monkeypatch.setattr(
        run, "call", lambda command: installs.append(command[-1]) or exit_codes.pop(0)
    )
    with pytest.raises(SystemExit, match="did not finish"):
        run.environment(set(), newest=False)
    for extras in ([], [], ["test"], ["test"], [], ["hub"], ["test"]):
        run.environment(set(extras), newest=False)
    (tmp_path / "constraints.txt").write_text("new pins")
    run.environment(set(), newest=False)
    assert installs == [".", ".", ".[test]", ".[hub,test]", ".[hub,test]"]


WORKSPACE = str(run.ROOT / "workspace")


@pytest.mark.parametrize(
    "given, extras, runs",
    [
        ("lab --port 1", [], ["chapter3lib", "lab", WORKSPACE, "--port", "1"]),
        ("fresh 12", [], ["chapter3lib", "fresh", "12", WORKSPACE]),
        ("fresh 12 here", [], ["chapter3lib", "fresh", "12", "here"]),
        ("compare a.csv", [], ["chapter3lib", "compare", "a.csv"]),
        ("export site out", ["site"], ["chapter3lib", "export", "site", "out"]),
        ("export slides site", ["slides"], ["chapter3lib", "export", "slides", "site"]),
        ("hub here", ["hub"], ["chapter3lib", "hub", "here"]),
        ("export homework out", ["homework"], ["chapter3lib", "export", "homework", "out"]),
        ("hub a --homework=b", ["homework", "hub"], ["chapter3lib", "hub", "a", "--homework=b"]),
        ("slow -x", ["slow"], ["pytest", "-o", "testpaths=tests/slow", "-x"]),
        ("bench", ["bench"], ["benchmarks"]),
        ("install hub slides", ["hub", "slides"], None),
    ],
)
def test_each_command_installs_its_extra(monkeypatch, given, extras, runs):
    installed, called = [], []
    monkeypatch.setattr(run, "environment", lambda extras, _: installed.extend(extras) or "python")
    monkeypatch.setattr(run, "call", lambda command, **_: called.append(command[2:]) or 0)
    assert run.main(given.split()) == 0
    assert sorted(installed) == extras and called == ([runs] if runs else [])


def test_an_unknown_extra():
    with pytest.raises(SystemExit, match="No extra is called slide"):
        run.main(["install", "slide"])


def test_conda_is_used_if_it_holds_the_extras(monkeypatch):
    extras = {"here": ["numpy>=1"], "both": ["chapter3[gone,here]"], "gone": ["not-installed"]}
    monkeypatch.setattr(run, "declared_extras", lambda: extras)
    monkeypatch.setenv("CONDA_PREFIX", sys.prefix)
    assert run.environment({"here"}, newest=False) == sys.executable
    assert not run.conda_is_ready({"both"})


@pytest.mark.parametrize("command", [["fresh", "1"], ["hub"], ["grade"], ["lab"]])
def test_a_tilde_that_names_no_account_is_part_of_the_name(monkeypatch, tmp_path, capsys, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~no-such-account").touch()
    assert cli.main([*command, "~no-such-account"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "~no-such-account" in line
