"""What a hub runs for each learner, under that learner's account, in place of `chapter3 lab`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ..console import say
from ..courses.choice import remembered
from ..lab.following import first_lesson, follow
from . import homework, kernel
from .sharing import COURSE


def prepare(folder: Path) -> str:
    """Close the folder to other accounts, and bring the course in it up to date.
    Returns the name of the first lesson."""
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    course = None
    try:
        course = remembered(Path(os.environ.get(COURSE, folder)))
        for line in follow(folder, course):
            say(line)
    except (OSError, ValueError) as error:
        # With a full disk, the learner needs a server to tidy up.
        say(f"The course was not updated: {error}")
    return first_lesson(course)


def main(options: list[str]) -> None:
    if "JUPYTERHUB_SERVICE_URL" not in os.environ:
        sys.exit("JupyterHub runs this program. To start a hub, see: chapter3 hub --help")
    # jsonschema builds this optional parser on import, at a cost of 22 MB, for a format (IRIs)
    # that no notebook uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    from jupyterhub.singleuser.extension import JupyterHubSingleUser

    from ..lab.server import SETTINGS, set_environment

    os.umask(0o077)
    set_environment()
    folder = Path.home() / "chapter3"
    first = quote(prepare(folder))
    # Any account could listen to a kernel's output on a TCP port, but not on a socket file in a
    # private folder. That folder is a temporary one because a socket's path must be short.
    with TemporaryDirectory(prefix="chapter3-") as runtime:
        kernel.install(Path(runtime))
        if homework.EXCHANGE in os.environ:
            homework.set_up(folder, Path(runtime))
        paths = os.pathsep.join(filter(None, [runtime, os.environ.get("JUPYTER_PATH")]))
        os.environ.update(JUPYTER_RUNTIME_DIR=runtime, JUPYTER_PATH=paths)
        settings = SETTINGS | {
            "ServerApp.root_dir": folder,
            "ServerApp.default_url": f"/lab/tree/{first}",
            "LabApp.default_url": f"/lab/tree/{first}",
            "KernelManager.transport": "ipc",
        }
        ours = [f"--{name}={value}" for name, value in settings.items()]
        JupyterHubSingleUser.launch_instance(ours + options)


if __name__ == "__main__":
    main(sys.argv[1:])
