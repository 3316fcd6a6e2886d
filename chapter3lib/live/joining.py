"""ES modules as one script, since neither a widget nor a page on file:// can import them.

The modules are put one after another, without their `import` lines and the word `export`. So their
top-level names must differ, and an import cannot rename anything.
"""

import re
from pathlib import Path

BROWSER = Path(__file__).with_name("browser")
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default )", re.MULTILINE)


def widget_script(entry: Path) -> str:
    """A module that imports nothing, and has the entry's default export."""
    return "\n".join(_bodies(entry.resolve(), set()))


def page_script(entry: Path) -> str:
    """A classic script, which keeps its names to itself as a module would."""
    return f'"use strict";\n{{\n{widget_script(entry)}}}\n'


def _bodies(module: Path, seen: set[Path]) -> list[str]:
    """A module's code, after the code of all that it imports."""
    if module in seen:
        return []
    seen.add(module)
    text = module.read_text(encoding="utf-8")
    bodies = []
    for path in _IMPORT.findall(text):
        bodies += _bodies((module.parent / path).resolve(), seen)
    return [*bodies, _EXPORT.sub("", _IMPORT.sub("", text))]
