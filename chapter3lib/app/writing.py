"""Writing a file into a working copy."""

import os
import time
from contextlib import suppress
from pathlib import Path
from secrets import token_hex


def write_whole(path: Path, content: bytes) -> None:
    """Write whole or not at all: half a notebook would pass for an edited one."""
    path.parent.mkdir(exist_ok=True)
    partial = path.with_name(f".{path.name}.{token_hex(4)}.partial")  # this command's own
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if os.path.lexists(partial):
            partial.unlink()


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses for as long as another command, or a virus scanner, is reading the file."""
    for _ in range(20):
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(0.05)
    partial.replace(path)
