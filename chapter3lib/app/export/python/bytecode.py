"""Runs in Pyodide during the export, so that a reader's browser need not compile what it loads."""

import marshal
import sys
from base64 import b64encode
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from typing import Any

# The flags say that Python need not compare it with its source, and so it has no hash of that.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def of_all_that_loads(names: list[str]) -> dict[str, str]:
    """Import these modules. Then for each module that is loaded: its .pyc, by path, in base 64."""
    for name in names:
        import_module(name)
    compiled = {}
    for module in list(sys.modules.values()):
        spec: Any = getattr(module, "__spec__", None)
        if spec and (spec.origin or "").endswith(".py"):
            code = spec.loader.get_code(spec.name)
            path = f"{spec.origin}c" if ".zip/" in spec.origin else cache_from_source(spec.origin)
            compiled[path] = b64encode(HEADER + marshal.dumps(code)).decode()
    return compiled
