"""The imports that some generated code needs."""

import ast
import builtins
from importlib import import_module

SHORT = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "c3": "import chapter3lib as c3",
}
# The parts of scikit-learn that are searched for a name.
MODULES = ["compose", "datasets", "dummy", "ensemble", "feature_extraction.text", "impute"]
MODULES += ["kernel_ridge", "linear_model", "metrics", "metrics.pairwise", "model_selection"]
MODULES += ["multiclass", "naive_bayes", "neighbors", "pipeline", "preprocessing", "svm", "tree"]


def imports_for(code: str) -> list[str]:
    """A line for each library whose names the code uses without defining them."""
    wanted = _free_names(ast.parse(code))
    lines = [line for name, line in SHORT.items() if name in wanted]
    wanted -= SHORT.keys()
    for path in (f"sklearn.{name}" for name in MODULES if wanted):
        module = import_module(path)
        if found := wanted.intersection(getattr(module, "__all__", dir(module))):
            lines.append(f"from {path} import {', '.join(sorted(found))}")
            wanted -= found
    return lines


def _free_names(tree: ast.AST) -> set[str]:
    used, bound = set(), set(dir(builtins))
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                used.add(name)
            case ast.Name(id=name) | ast.arg(arg=name):
                bound.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                bound.add(name)
            case ast.alias(name=name, asname=other):
                bound.add(other or name)
    return used - bound
