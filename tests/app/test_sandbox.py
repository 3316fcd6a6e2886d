"""Students' code runs in a sandbox, or not at all."""

import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from chapter3lib.app.cli import main
from chapter3lib.app.grading.finding import find
from chapter3lib.app.running import kernel, sandbox
from tests.app.test_grading import SWAP, grade, results, short
from tests.helpers import ROOT


@pytest.fixture
def fresh():
    sandbox.problem.cache_clear()
    yield
    sandbox.problem.cache_clear()


@pytest.mark.thorough
def test_a_notebook_cannot_touch_a_classmates_file(tmp_path, sandboxed):
    theirs = tmp_path / "in/ann.ipynb"
    files = {
        "ann.ipynb": short(SWAP),
        "essay.txt": "Carol's",
        "bob.ipynb": short(
            f"open({str(theirs)!r}, 'w')", "open('essay.txt')", "open('bob.txt')", SWAP
        ),
        "bob.txt": "Bob's",
    }
    ann, bob, *_ = grade(tmp_path, files)  # which checks that every file is as it was
    assert results(ann)[0] == results(bob)[0] == "right"
    assert bob["notes"].count("FileNotFoundError") == 2 and "bob.txt" not in bob["notes"]


def test_what_the_code_can_reach(tmp_path, sandboxed, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    private = ROOT / "chapter3lib/panels"  # stands for a course inside a folder that is let in
    hidden = [tmp_path, ROOT / "README.md", "/etc/shadow", "/var", private / "__init__.py"]
    closed = [ROOT / "chapter3lib", sys.prefix, "/", "/usr", "/dev", private]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        kernel.started(kernel.Rules(True, 2, [private]), {}) as running,
    ):

        def error(code):
            return running.run(f"import os, socket\n{code}", 60).error

        assert not error("open('mine', 'w'), open('/tmp/mine', 'w')")
        assert "KeyError" in error("os.environ['SECRET']")
        assert not error("import multiprocessing as m\nassert m.Pool(2).map(abs, [-1]) == [1]")
        assert "Refused" in error(f"socket.create_connection({server.getsockname()})")
        for path in hidden:
            assert "FileNotFound" in error(f"os.stat({str(path)!r})"), path
        for path in closed:
            assert "Read-only" in error(f"open({str(Path(path, 'new'))!r}, 'w')"), path


def test_a_link_hands_over_nothing(tmp_path):
    for name in ("ann/a.ipynb", "ann/a.txt", "bob/b.ipynb", "bob/b.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{}")
    for name in ("a.ipynb", "a.txt"):
        (tmp_path / "bob" / name).symlink_to(tmp_path / "ann" / name)
    _, linked, own = find(tmp_path)
    assert "link" in linked.fault and own.companions() == [tmp_path / "bob/b.txt"]


@pytest.mark.parametrize(
    "platform, installed, remedy",
    [
        ("linux", False, "sudo apt install bubblewrap"),
        ("linux", True, "apparmor_parser"),
        ("win32", False, "WSL"),
        ("darwin", False, "container"),
    ],
)
def test_without_a_sandbox_nothing_runs(
    tmp_path, monkeypatch, capsys, fresh, platform, installed, remedy
):
    blocked = SimpleNamespace(returncode=1, stderr="bwrap: setting up uid map: Permission denied")
    monkeypatch.setattr(sandbox, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr(sandbox, "shutil", SimpleNamespace(which=lambda name: installed))
    monkeypatch.setattr(sandbox, "subprocess", SimpleNamespace(run=lambda *a, **k: blocked))
    (tmp_path / "a.ipynb").write_text(short(f"open({str(tmp_path / 'ran')!r}, 'w')", SWAP))
    assert main(["grade", str(tmp_path), "--out", str(tmp_path / "out.csv")]) == 1
    said = capsys.readouterr().err
    assert "Nothing was run" in said and remedy in said and "--no-sandbox" in said
    assert [path.name for path in tmp_path.iterdir()] == ["a.ipynb"]
