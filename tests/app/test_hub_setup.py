"""The hub's class list, checks and configuration. tests/slow/test_hub.py runs the real thing."""

import json
import socket
import stat
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

pwd = pytest.importorskip("pwd", reason="JupyterHub does not run on Windows")

from chapter3lib.app import cli  # noqa: E402
from chapter3lib.app.hub import accounts, checks, config, kernel, learner  # noqa: E402


@pytest.fixture
def class_list(tmp_path, monkeypatch):
    ids = {"s1": 2001, "s2": 2002, "twin": 2001, "root": 0, "homeless": 2003}

    def look_up(name):
        home = tmp_path / "missing" if name == "homeless" else tmp_path
        return pwd.struct_passwd((name, "x", ids[name], ids[name], "", str(home), "/bin/sh"))

    monkeypatch.setattr(accounts, "getpwnam", look_up)
    return tmp_path / "class.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_list(class_list, encoding):
    class_list.write_bytes("s2 \r\n\r\n# Année 2\r\n s1  # late\r\ns2".encode(encoding))
    assert [account.pw_name for account in accounts.read_list(class_list)] == ["s2", "s1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nobody yet\n", "names nobody"),
        ("s1\ns3", "line 2: 's3' has no account"),
        ("S1", "has capitals"),
        ("root", "is the superuser"),
        ("s1\ntwin", "'twin' has the user id of 's1'"),
        ("homeless", "has no home folder"),
        ("s1", "must run as root"),
    ],
)
def test_refusals(class_list, text, message, capsys, monkeypatch):
    monkeypatch.setattr(checks.os, "geteuid", lambda: 1000)
    class_list.write_text(text)
    assert cli.main(["hub", str(class_list)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize("option", ["--idle=0", "--idle=nan", "--port=0", "--port=65535", "--ip=x"])
def test_bad_options(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["hub", "class.txt", option])
    assert option.partition("=")[0] in capsys.readouterr().err


def test_what_to_install(monkeypatch):
    monkeypatch.setattr(checks, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match=r'pip install "\.\[hub\]"'):
        checks.installed()
    monkeypatch.setattr(checks, "find_spec", lambda name: True)
    monkeypatch.setattr(checks, "search_path", lambda: "")
    with pytest.raises(ValueError, match="npm install -g configurable-http-proxy"):
        checks.installed()


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(ValueError, match=f"port {port}: Address already in use"):
            checks.ports_are_free(config.LOCAL, port)


def test_secrets_go_only_in_a_closed_folder(tmp_path):
    checks.private_folder(state := tmp_path / "state")
    assert stat.S_IMODE(state.stat().st_mode) == 0o700
    state.chmod(0o755)
    with pytest.raises(ValueError, match="other accounts can open"):
        checks.private_folder(state)
    assert stat.S_IMODE(state.stat().st_mode) == 0o755


def test_only_the_front_door_leaves_localhost():
    c = config.settings(["s1"], ip_address("::"), 8000, 3600)
    assert c.JupyterHub.bind_url == "http://[::]:8000"
    assert c.ConfigurableHTTPProxy.api_url == "http://127.0.0.1:8001"
    assert c.JupyterHub.hub_bind_url == "http://127.0.0.1:8002"


def test_only_listed_learners_get_a_server():
    spawner = config.settings(["s1"], config.LOCAL, 8000, 3600).Spawner
    assert spawner.disable_user_config is True
    hook = spawner.pre_spawn_hook
    hook(SimpleNamespace(user=SimpleNamespace(name="s1")))
    with pytest.raises(PermissionError, match="s2 is not on the class list"):
        hook(SimpleNamespace(user=SimpleNamespace(name="s2")))


def test_a_copy_is_closed_and_keeps_edits(tmp_path):
    (folder := tmp_path / "chapter3").mkdir(mode=0o755)
    (folder / "01_perceptron.ipynb").write_text("mine")
    learner.prepare(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert (folder / "01_perceptron.ipynb").read_text() == "mine"
    assert (folder / "00_start_here.ipynb").exists()


def test_a_full_disk_does_not_lock_a_learner_out(tmp_path, monkeypatch, capsys):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(learner, "follow", full)
    learner.prepare(tmp_path / "chapter3")
    assert "No space left" in capsys.readouterr().out


def test_the_kernel_has_one_thread(tmp_path):
    kernel.install(tmp_path)
    spec = json.loads((tmp_path / "kernels/python3/kernel.json").read_text())
    assert spec["env"]["OPENBLAS_NUM_THREADS"] == spec["env"]["OMP_NUM_THREADS"] == "1"
