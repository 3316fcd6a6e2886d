"""Imports run one way, as docs/contributing.md lays out."""

import ast
from importlib.util import resolve_name

import pytest

from tests.helpers import ROOT

LAYERS = ["course", "algorithms", "datasets", "tables", "plotting", "live", "panels", "exercises"]
WIDGETS = ("ipywidgets", "anywidget", "traitlets")
PICTURES = ("matplotlib", "PIL", "contourpy", "IPython", *WIDGETS)
ALGORITHMS = "chapter3lib.algorithms"
BARRED = {
    "algorithms": (*PICTURES, "pandas"),
    "datasets": (*PICTURES, ALGORITHMS),
    "tables": (*PICTURES, ALGORITHMS),
    "plotting": (*WIDGETS, "chapter3lib.datasets", "chapter3lib.tables"),
    "live": ("sklearn", ALGORITHMS, "chapter3lib.datasets", "chapter3lib.tables"),
}
# The algorithms' mathematics is their own: from scikit-learn they take only the contract.
CONTRACT = ("sklearn.base", "sklearn.exceptions", "sklearn.utils")


def imports(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def allowed(layer, name):
    top, part, *_ = [*name.split("."), ""]
    if name.startswith(BARRED.get(layer, ())):
        return False
    if top == "chapter3lib":
        return part in LAYERS[: LAYERS.index(layer) + 1]
    if (layer, top) == ("algorithms", "sklearn"):
        return name.startswith(CONTRACT)
    return top not in ("tests", "tools", "benchmarks")


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_what_it_may(layer):
    files = [*ROOT.glob(f"chapter3lib/{layer}.py"), *ROOT.glob(f"chapter3lib/{layer}/**/*.py")]
    assert files
    for file in files:
        package = ".".join(file.relative_to(ROOT).parent.parts)
        names = imports(file.read_text(encoding="utf-8"), package)
        assert [name for name in names if not allowed(layer, name)] == [], file.name


@pytest.mark.parametrize(
    "layer, line",
    [
        ("algorithms", "import matplotlib.pyplot as plt"),
        ("algorithms", "from sklearn import svm"),
        ("plotting", "from ..live import panel"),
        ("live", "def late():\n    from .. import panels"),
        ("exercises", "from ..cli import main"),
    ],
)
def test_a_wrong_import_is_seen(layer, line):
    assert not any(allowed(layer, name) for name in imports(line, f"chapter3lib.{layer}"))
