"""Start an installed course as a learner would, away from the checkout."""

import os
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from json import loads
from urllib.request import ProxyHandler, build_opener

from tests.helpers import ROOT
from tools.server import server_info

FOLDERS = ("benchmarks", "chapter3lib", "data", "docs", "images", "notebooks", "tests", "tools")
FILES = ("LICENSE", "README.md", "constraints.txt", "environment.yml", "pyproject.toml", "run.py")
FILES += ("package.json",)
PLACES = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
PLACES += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
UV = (sys.executable, "-m", "uv")


def oldest(package):
    """A requirement for the first release of a package that the course allows."""
    [line] = [line for line in PROJECT["dependencies"] if line.startswith(f"{package}>=")]
    return line.replace(">=", "==")


def copy_of_the_source(folder):
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    return folder


def succeed(*command, cwd, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


@contextmanager
def serving(command, home, **environment):
    """Run a `lab` command, yield what it says of its server, and stop it with Ctrl-C."""
    options = ["--no-browser", "--allow-root", "--LabApp.expose_app_in_browser=True"]
    places = {name: str(home / name) for name in PLACES}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            [*command, *options],
            cwd=home,
            env=os.environ | places | environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            # A test run in the background ignores Ctrl-C, and its children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield server_info(home, process)
        os.killpg(process.pid, signal.SIGINT)
        code, log = process.wait(60), (home / "log").read_text()
        assert code == 0 and "Traceback" not in log, log
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(60)


def ask(server, path):
    address = f"{server['url']}{path}?token={server['token']}"
    with build_opener(ProxyHandler({})).open(address, timeout=60) as reply:
        return loads(reply.read())
