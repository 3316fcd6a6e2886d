"""The browser's modules share one scope once they are joined, which no linter checks."""

import re
from collections import Counter

import pytest

from chapter3lib.app.export.recording import WEB
from chapter3lib.live.joining import BROWSER, widget_script

TOP_LEVEL_NAME = re.compile(r"^(?:const|let|class|(?:async )?function\*?) (\w+)", re.MULTILINE)


@pytest.mark.parametrize(
    "entry", [BROWSER / "widget.js", WEB / "stored.js", WEB / "search.js"], ids=lambda p: p.name
)
def test_a_joined_script_imports_nothing_and_defines_each_name_once(entry):
    script = widget_script(entry)
    names = Counter(TOP_LEVEL_NAME.findall(script))
    assert "make" in names and [name for name, count in names.items() if count > 1] == []
    assert not re.findall(r"^(?:import|export) (?!default ).*", script, re.MULTILINE)
