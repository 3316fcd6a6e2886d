"""JupyterHub's configuration. A jupyterhub_config.py in the state folder overrides any of it."""

import os
import sys
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from traitlets.config import Config

LOCAL = IPv4Address("127.0.0.1")
LOG = ".chapter3-server.log"  # in each learner's home


def settings(learners: list[str], ip: IPv4Address | IPv6Address, port: int, idle: float) -> Config:
    """Serve these system accounts, and stop what has been idle for `idle` seconds."""
    c = Config()
    c.JupyterHub.bind_url = f"http://{f'[{ip}]' if ip.version == 6 else ip}:{port}"
    c.ConfigurableHTTPProxy.api_url = f"http://{LOCAL}:{port + 1}"
    c.JupyterHub.hub_bind_url = f"http://{LOCAL}:{port + 2}"

    def only_listed(spawner: Any) -> None:
        """A cookie or a token outlives its owner's place on the list."""
        if spawner.user.name not in learners:
            raise PermissionError(f"{spawner.user.name} is not on the class list")

    c.JupyterHub.authenticator_class = "pam"
    c.Authenticator.allowed_users = set(learners)
    c.Authenticator.allow_existing_users = False
    c.Authenticator.delete_invalid_users = True
    c.Spawner.pre_spawn_hook = only_listed

    # A server must not inherit root's terminal or the hub's log: its kernels could read them.
    c.JupyterHub.spawner_class = "localprocess"
    c.LocalProcessSpawner.popen_kwargs = dict.fromkeys(["stdin", "stdout", "stderr"], DEVNULL)
    logged = ["/bin/sh", "-c", f'umask 077; exec "$@" >"$HOME/{LOG}" 2>&1', "sh"]
    # With -I, a learner's own random.py cannot stand in for a module that the server needs.
    c.Spawner.cmd = [*logged, sys.executable, "-I", "-m", "chapter3lib.app.hub.learner"]
    # All the servers share one web origin, so none may load its learner's own configuration.
    c.Spawner.disable_user_config = True
    c.Spawner.http_timeout = 180  # a whole class logs in at once

    # An open tab keeps its server awake, so kernels, which hold most memory, are culled as well.
    timeout, every = round(idle), max(1, min(300, round(idle / 10)))
    c.Spawner.args = [
        f"--MappingKernelManager.cull_idle_timeout={timeout}",
        f"--MappingKernelManager.cull_interval={every}",
        "--MappingKernelManager.cull_connected=True",
    ]
    c.Spawner.environment = {"JUPYTERHUB_ACTIVITY_INTERVAL": str(every)}
    c.JupyterHub.last_activity_interval = every
    c.JupyterHub.activity_resolution = min(30, every)
    culler = [sys.executable, "-I", "-m", "jupyterhub_idle_culler"]
    culler += [f"--timeout={timeout}", f"--cull-every={every}"]
    scopes = ["list:users", "read:users:activity", "read:servers", "delete:servers"]
    c.JupyterHub.services = [{"name": "idle-culler", "command": culler}]
    c.JupyterHub.load_roles = [
        {"name": "idle-culler", "services": ["idle-culler"], "scopes": scopes}
    ]
    return c


def search_path() -> str:
    """This environment's programs come first, whether or not it is activated."""
    return os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])


def launch(state: Path, config: Config) -> None:
    """Run until stopped. JupyterHub keeps its database and cookie secret in the current folder."""
    from jupyterhub.app import JupyterHub

    os.environ["PATH"] = search_path()
    os.umask(0o077)
    os.chdir(state)
    JupyterHub.instance(config=config).launch_instance([])
