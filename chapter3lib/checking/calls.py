"""Which checks a cell of code makes."""

import re

CALL = re.compile(
    r"""\bsheet\.check\(\s*["'](?P<problem>[\w.]+)"""
    r"|(?P<exercise>\w+)\s*\.\s*check\s*\("
)


def checks_in(code: str) -> list[str]:
    """The exercises' names and the problems' keys, in order. It need not be valid Python."""
    lines = [line[:1000] for line in code.splitlines() if not line.lstrip().startswith("#")]
    calls = CALL.finditer("\n".join(lines)) if "check" in code else []
    return [call["problem"] or call["exercise"] for call in calls]
