"""`--homework`: nbgrader's exchange, and nbgrader's settings for each account's server."""

import json
import os
from importlib.util import find_spec
from pathlib import Path
from pwd import struct_passwd

from .. import extras
from ..console import say
from . import checks

LECTURER, EXCHANGE = "CHAPTER3_LECTURER", "CHAPTER3_EXCHANGE"  # in each server's environment
COURSE, FETCHED = "homework", "assignments"  # in ~/chapter3: the lecturer's, and a student's
MAIN_MENU = "@jupyterlab/mainmenu-extension:plugin"
CONFIG = """\
c = get_config()
c.CourseDirectory.course_id = "chapter3"
c.Exchange.root = {exchange!r}
c.Exchange.assignment_dir = {fetched!r}
c.ExchangeFactory.submit = "chapter3lib.app.homework.exchange.Submit"
c.ExchangeFactory.collect = "chapter3lib.app.homework.exchange.Collect"
"""


def check(lecturer: struct_passwd, learners: list[struct_passwd]) -> None:
    from ..running import sandbox

    if not find_spec("nbgrader"):
        raise extras.missing("--homework", "nbgrader", "homework")
    for learner in learners:
        groups = os.getgrouplist(learner.pw_name, learner.pw_gid)
        if learner.pw_uid != lecturer.pw_uid and lecturer.pw_gid in groups:
            raise ValueError(
                f"{learner.pw_name} is in the group of {lecturer.pw_name}, which can read what is "
                "handed in. Give the lecturer a primary group of their own."
            )
    if problem := sandbox.problem(user=lecturer.pw_uid, group=lecturer.pw_gid, extra_groups=()):
        raise ValueError(
            f"{problem} Without it, a notebook could read the sources and other students' work "
            "while it is marked."
        )


def open_exchange(exchange: Path, lecturer: struct_passwd) -> dict[str, str]:
    """Make the folder, and return what a server needs to know. nbgrader wants it writable by all,
    so the course's place in it is taken first."""
    checks.owned_folder(exchange, 0, lecturer.pw_gid)
    checks.owned_folder(exchange / "chapter3", lecturer.pw_uid, lecturer.pw_gid)
    (exchange / "chapter3").chmod(0o755)
    exchange.chmod(0o1777)
    checks.learners_can_reach(exchange)
    return {LECTURER: lecturer.pw_name, EXCHANGE: str(exchange)}


def set_up(copy: Path, settings: Path) -> None:
    """Under a learner's account. `settings` is a folder that only this server reads."""
    name = os.environ["JUPYTERHUB_USER"]
    config = CONFIG.format(exchange=os.environ[EXCHANGE], fetched=str(copy / FETCHED))
    hidden, items = ["course-list", "formgrader"], []
    if teaches := name == os.environ[LECTURER]:
        config += f"load_subconfig('nbgrader_config.py', {str(copy / COURSE)!r})\n"
        # nbgrader's own menu item opens it in a frame, which JupyterHub forbids for good reason.
        url = os.environ["JUPYTERHUB_SERVICE_PREFIX"] + "formgrader"
        link = {"text": "Formgrader", "url": url, "newBrowserTab": True}
        items.append({"command": "help:open", "args": link})
    else:
        hidden.append("create-assignment")
        os.environ["CHAPTER3_STUDENT"] = name
    try:
        (copy / FETCHED).mkdir(exist_ok=True)
        if teaches:
            from ..homework.course import begin

            begin(copy / COURSE)  # formgrader reads the configuration as the server starts
    except (OSError, ValueError) as error:
        say(f"Homework was not set up: {error}")
    server = {"jpserver_extensions": {"nbgrader.server_extensions.formgrader": teaches}}
    page = {"disabledExtensions": {f"@jupyter/nbgrader:{each}": True for each in hidden}}
    menus = [{"id": "chapter3-marking", "label": "Marking", "rank": 900, "items": items}]
    (settings / "labconfig").mkdir()
    for file, content in {
        "jupyter_server_config": {"ServerApp": server},
        "labconfig/page_config": page,
        "labconfig/default_setting_overrides": {MAIN_MENU: {"menus": menus}} if teaches else {},
    }.items():
        (settings / f"{file}.json").write_text(json.dumps(content))
    (settings / "nbgrader_config.py").write_text(config, encoding="utf-8")
    paths = [str(settings), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
