"""Waiting for a Jupyter server that a test or a benchmark has started."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any


def server_info(home: Path, server: subprocess.Popen) -> dict[str, Any]:
    """What it says of itself, once it listens. It writes that file a moment earlier."""
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.1)
        for file in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError, OSError):
                info = dict(json.loads(file.read_text()))
                socket.create_connection(("localhost", info["port"])).close()
                return info
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
