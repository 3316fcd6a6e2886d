"""The working copy: upgrades, fresh copies, and disks that fail."""

import json
import os
import re
import resource
import shlex
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from chapter3lib._files import shipped
from chapter3lib.app import cli
from chapter3lib.app.courses import edition
from chapter3lib.app.lab import following, server, workspace

FIRST = {"01_a.ipynb": "first", "02_b.ipynb": "first", "page.md": "first", "data/t.csv": "first"}


@pytest.fixture
def home():
    with TemporaryDirectory() as folder:  # not tmp_path, which no other user can enter
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture
def publish(home, monkeypatch):
    """Install an edition of a small course. JupyterLab is not started."""

    def publish(files):
        for name, text in files.items():
            path = home / ("" if "/" in name else "notebooks") / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)

    publish(FIRST)
    monkeypatch.setattr(edition, "lesson_files", lambda: [home / "notebooks/01_a.ipynb"])
    monkeypatch.setattr(following, "trust_lessons", lambda lessons: None)
    monkeypatch.setattr(server, "launch", lambda *_: print("opened"))
    return publish


@pytest.fixture
def mine(home):
    return home / "mes leçons 课程"


@pytest.fixture
def chapter3(publish, mine, capsys):
    def run(*words, code=0):
        assert cli.main([*words, str(mine)]) == code
        said = capsys.readouterr()
        assert said.err.count("\n") == (code != 0)
        return said.out + said.err

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != workspace.RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root becomes an ordinary user for the while."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@contextmanager
def room_for(size):
    """The system stops each write part of the way, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_an_upgrade_from_the_first_release(chapter3, mine):
    """That release handed out notebooks only."""
    mine.mkdir()
    files = dict.fromkeys(["01_a.ipynb", "02_b.ipynb", "99_gone.ipynb"], sha256(b"old").hexdigest())
    (mine / ".chapter3.json").write_text(json.dumps({"format": 1, "files": files}, indent=1))
    theirs = {"01_a.ipynb": "my answers", "99_gone.ipynb": "old", "page.md": "my notes"}
    for name, text in (theirs | {"02_b.ipynb": "old"}).items():
        (mine / name).write_text(text)
    said = chapter3("lab")
    assert contents(mine) == FIRST | theirs
    assert "Kept your 01_a.ipynb, which has a newer edition" in said and "Refreshed 02_b" in said
    assert "Kept your page.md, which differs" in said
    assert json.loads((mine / ".chapter3.json").read_text())["format"] == 1

    assert cli.main(shlex.split(re.search("chapter3 (fresh .*)", said)[1])) == 0
    assert contents(mine) == FIRST | theirs | {"01_a_fresh.ipynb": "first"}
    assert "Kept your 01_a" not in chapter3("lab")
    assert contents(mine)["01_a.ipynb"] == "my answers"


@pytest.mark.parametrize("name", FIRST)
def test_every_kind_of_file_is_refreshed_until_it_is_edited(chapter3, publish, mine, name):
    chapter3("lab")
    (mine / name).write_text("mine")
    assert chapter3("lab") == "opened\n"
    second = dict.fromkeys(FIRST, "second")
    publish(second)
    assert re.findall("Kept your (.*), which has a newer", chapter3("lab")) == [name]
    assert contents(mine) == second | {name: "mine"}


def test_a_fresh_copy_overwrites_nothing(chapter3, publish, mine):
    assert "no working copy" in chapter3("fresh", "1", code=1)
    chapter3("lab")
    assert "has no '7'" in chapter3("fresh", "7", code=1)
    theirs = {"01_a.ipynb": "mine", "01_a_fresh.ipynb": "mine too", "data/t.csv": "my rows"}
    for name, text in theirs.items():
        (mine / name).write_text(text)
    for name in ("1", "01", "01_a", "01_a.ipynb"):
        assert str(mine / "01_a_fresh2.ipynb") in chapter3("fresh", name)
    chapter3("fresh", "t.csv")
    added = {"01_a_fresh2.ipynb": "first", "data/t_fresh.csv": "first"}
    assert contents(mine) == FIRST | theirs | added
    publish({"02_b.ipynb": "second"})
    chapter3("fresh", "2")
    assert "Refreshed 02_b" in chapter3("lab")


@pytest.mark.parametrize("writes", range(2 * len(FIRST)))
def test_ctrl_c_at_any_write(chapter3, mine, monkeypatch, writes):
    left = iter(range(writes))

    def fsync(_):
        if next(left, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert chapter3("lab", code=130) == "chapter3: stopped\n"
    assert contents(mine).items() <= FIRST.items()
    assert "Kept" not in chapter3("lab") and contents(mine) == FIRST


def test_what_a_killed_copy_leaves(chapter3, mine):
    mine.mkdir()
    (mine / "01_a.ipynb").write_text("first")
    for name in (".02_b.ipynb.partial", ".02_b.ipynb.0a1b2c3d.partial"):
        (mine / name).write_text("fi")
        os.utime(mine / name, (0, 0))
    assert "Kept" not in chapter3("lab") and contents(mine) == FIRST


@pytest.mark.parametrize("moment", ["write", "look"])
@pytest.mark.parametrize("turn", range(len(FIRST)))
def test_a_second_command_at_any_moment_of_the_first(chapter3, mine, monkeypatch, moment, turn):
    """The second runs whole, while the first is writing a file or has just looked for one."""
    owner, name = (os, "fsync") if moment == "write" else (workspace, "_digest_of")
    real, calls, second = getattr(owner, name), count(), []

    def overtaken(argument):
        result = real(argument)
        if next(calls) == turn:
            second.append(" ".join(workspace.update(mine, mine.with_name("notebooks"))))
        return result

    monkeypatch.setattr(owner, name, overtaken)
    assert "Kept" not in chapter3("lab") + second[0] and contents(mine) == FIRST
    assert json.loads((mine / workspace.RECORD).read_text())["files"].keys() == FIRST.keys()


def test_a_file_that_windows_holds_for_a_moment(chapter3, mine, monkeypatch):
    real, calls = Path.replace, count()

    def held(*paths):
        if next(calls) < 3:
            raise PermissionError(13, "Access is denied")
        return real(*paths)

    monkeypatch.setattr(Path, "replace", held)
    assert chapter3("lab").startswith("Added 4 files") and contents(mine) == FIRST


def test_a_full_disk(chapter3, publish, mine):
    chapter3("lab")
    publish({"02_b.ipynb": "long" * 1000})
    with room_for(1000):
        assert f"{mine / '02_b.ipynb'}: File too large" in chapter3("lab", code=1)
    assert contents(mine) == FIRST
    assert "Refreshed 02_b" in chapter3("lab")


def test_a_read_only_folder(chapter3, publish, home, mine, monkeypatch):
    # The checkout may be in a folder that the ordinary user cannot enter.
    monkeypatch.setattr(following, "lesson_files", edition.lesson_files)
    monkeypatch.setattr(workspace, "shipped", lambda folder: home / folder)
    with read_only(home):
        assert f"{mine}: Permission denied" in chapter3("lab", code=1)
    chapter3("lab")
    (mine / "01_a.ipynb").write_text("mine")
    with read_only(mine):
        assert re.fullmatch("You will not be able to save in .*\nopened\n", chapter3("lab"))
        assert "Permission denied" in chapter3("fresh", "1", code=1)
    publish({"02_b.ipynb": "second"})
    with read_only(mine):
        assert "02_b.ipynb: Permission denied" in chapter3("lab", code=1)
    assert contents(mine) == FIRST | {"01_a.ipynb": "mine"}


def test_other_things_under_the_same_names(chapter3, mine):
    mine.write_text("mine")
    assert f"{mine} is not a folder" in chapter3("lab", code=1)
    assert mine.read_text() == "mine"
    mine.unlink()
    (mine / "01_a.ipynb").mkdir(parents=True)
    (mine / "02_b.ipynb").symlink_to("nowhere")
    (mine / "data").write_text("mine")
    assert "your data is not a folder" in chapter3("lab")
    assert contents(mine) == {"data": "mine", "page.md": "first"}


def test_links_lead_somewhere_in_the_copy(tmp_path):
    workspace.update(tmp_path, shipped("notebooks"))
    pages = {path: path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.md")}
    for path in tmp_path.glob("*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        pages[path] = "".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    links = [
        path.parent / target
        for path, text in pages.items()
        for target in re.findall(r"""(?:\]\(|href="|src=")(?!\w+:)([^)#"]+\.\w+)[)#"]""", text)
    ]
    assert len(links) > 50 and [link for link in links if not link.exists()] == []
