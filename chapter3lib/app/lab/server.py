"""JupyterLab, set up for the course. Its own defaults keep the token and bind to localhost."""

import asyncio
import os
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from ...live.saving import keep_stills
from .port import own_port

# What any server of the course needs, on a laptop or a hub. Each is an option, --NAME=VALUE.
SETTINGS = {
    "ContentsManager.pre_save_hook": f"{__name__}.before_save",
    "ServerApp.kernel_websocket_connection_class": f"{__package__}.connection.PromptConnection",
    "TerminalsExtensionApp.terminal_manager_class": f"{__package__}.terminal.CourseTerminals",
    # The course needs no network, so JupyterLab has no call to reach for one.
    "LabApp.app_settings_dir": str(Path(__file__).with_name("settings")),
    "LabApp.extension_manager": "readonly",
}


def launch(folder: Path, first: str, options: list[str]) -> None:
    settings = {"ServerApp.root_dir": folder, "LabApp.default_url": f"/lab/tree/{quote(first)}"}
    settings |= SETTINGS
    given = {option.lstrip("-").partition("=")[0] for option in options}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    set_environment()
    with own_port():
        LabApp.launch_instance(argv=ours + options)
    if ServerApp.initialized():
        _cancel_tasks(ServerApp.instance())


def set_environment() -> None:
    """In cells and terminals, `python` and `chapter3` are the course's."""
    ours = [str(Path(sys.executable).parent), sysconfig.get_path("scripts")]
    os.environ["PATH"] = os.pathsep.join([*dict.fromkeys(ours), os.environ.get("PATH", os.defpath)])
    os.environ.setdefault("PYTHONSTARTUP", str(Path(__file__).with_name("startup.py")))


def _cancel_tasks(server: Any) -> None:
    """Ctrl-C during start-up leaves tasks pending, and Python would wait for their threads."""
    loop = server.io_loop.asyncio_loop
    while not loop.is_closed():
        for task in (tasks := asyncio.all_tasks(loop)):
            task.cancel()
        with suppress(KeyboardInterrupt):  # a task that was interrupted raises it again
            loop.run_until_complete(asyncio.wait(tasks, timeout=5) if tasks else asyncio.sleep(0))
            return


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})
