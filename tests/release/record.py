"""Record what a release promises. In a checkout of it: python PATH/TO/record.py NEW_FOLDER

The record is never edited afterwards. The tests beside it hold today's library to each record,
so they need no git history.
"""

import argparse
import gzip
import inspect
import json
import pickle
import sys
import warnings
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import chapter3lib as c3
from chapter3lib.app.cli import main

# Besides each `__all__`: what the notebooks import, and what the docs name.
IN_THE_DOCS = {
    "algorithms.smo": ["smo_steps"],
    "live.controls": ["Choice", "Handle", "LogSlider", "Points", "Slider", "Switch"],
    "live.panel": ["Readout"],
    "panels.your_own_data.forms": ["metric", "scaling", "script", "tuning", "verdict", "workbench"],
    "plotting.lines": ["circle", "draw_line", "draw_path"],
    "plotting.regions": ["draw_image", "draw_level", "draw_margins", "draw_regions", "draw_scores"],
    "plotting.style": ["BOUNDARY", "label_axes", "set_limits"],
    "tables.dataset": ["Dataset", "TableError"],
}


def parameters(thing):
    """Each parameter's name, kind and default; None for what cannot be called."""
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Exception)):
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default).split(" at 0x")[0]]
        for p in inspect.signature(thing).parameters.values()
    ]


def flags():
    """Each command's arguments: their spellings, default, count and choices."""
    with patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse:
        main(["fresh"])
    (commands,) = parse.call_args.args[0]._subparsers._group_actions
    return {
        f"{name} {a.dest}": [a.option_strings, repr(a.default), a.nargs, list(a.choices or [])]
        for name, parser in commands.choices.items()
        for a in parser._actions
    }


def names(root):
    wanted = {"": c3.__all__, "datasets": c3.datasets.__all__} | IN_THE_DOCS
    for part in ("panels", "exercises"):
        for path in sorted((root / "chapter3lib" / part).glob("[a-z]*")):
            module = import_module(f"chapter3lib.{part}.{path.stem}")
            if hasattr(module, "__all__"):
                wanted[f"{part}.{path.stem}"] = module.__all__
            if (path / "diagrams.py").exists():
                module = import_module(f"{module.__name__}.diagrams")
                found = inspect.getmembers(module, inspect.isfunction)
                own = [n for n, f in found if f.__module__ == module.__name__ and n[0] != "_"]
                wanted[f"{part}.{path.stem}.diagrams"] = own
    for where, members in wanted.items():
        module = import_module(f"chapter3lib.{where}".rstrip("."))
        yield from ((f"{module.__name__}:{name}", getattr(module, name)) for name in members)


def panel_facts(panel):
    """What `set` takes, and what `readout.numbers` gives."""
    ends = {}
    for name, control in panel.controls.items():
        stops = control.stops() if hasattr(control, "stops") else []
        ends[name] = list(getattr(control, "options", stops[:1] + stops[-1:]))
    return {"takes": ends, "gives": list(panel.readout.numbers)}


def fitted_models():
    iris, pair = c3.datasets.iris(), c3.datasets.hard_pair()
    for data in (iris, pair):
        for model in (
            *(c3.SVC(kernel=k, warm_start=True) for k in ("linear", "poly", "rbf", "sigmoid")),
            *(c3.KNeighborsClassifier(algorithm=a) for a in ("brute", "kd_tree")),
            *(c3.Perceptron(max_iter=5), c3.Adaline(max_iter=20), c3.LogisticRegression()),
            *(c3.OneVsOne(c3.SVC()), c3.OneVsRest(c3.LogisticRegression())),
            *(c3.KernelPerceptron(), c3.KernelRidge(kernel="rbf"), c3.KernelKMeans(random_state=0)),
        ):
            with warnings.catch_warnings(action="ignore"):
                yield model.fit(data.X[:40], data.y[:40]), data.X[:40], data.y[:40]


def stored_objects():
    Q = c3.datasets.iris().X_test
    methods = ("predict", "decision_function", "predict_proba")
    models = [
        (model, X, y, {name: getattr(model, name)(Q) for name in methods if hasattr(model, name)})
        for model, X, y in fitted_models()
    ]
    tree = c3.KDTree(Q, leaf_size=4)
    return {
        "queries": Q,
        "models": models,
        "tree": (tree, tree.query(Q, 3)),
        "solution": c3.solve_lp([-1, -1], np.eye(2), [1, 2]),
        "data": c3.datasets.widths(),
    }


def without_pictures(notebook):
    """The code, what it printed, and the first line of each text."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = cell["source"][:1]
        else:
            cell["outputs"] = [o for o in cell["outputs"] if o["output_type"] == "stream"]
    return notebook


def record(root, folder):
    everything = dict(names(root))
    interface = {
        "names": {name: parameters(thing) for name, thing in everything.items()},
        "members": {
            name: [m for m in vars(thing) if m[0] != "_" and not m.startswith("set_")]
            for name, thing in everything.items()
            if name.startswith("chapter3lib:") and isinstance(thing, type) and thing is not c3.Panel
        },
        "flags": flags(),
        "panels": {
            name: panel_facts(thing())
            for name, thing in everything.items()
            if ".panels." in name
            and "explore" not in name
            and inspect.signature(thing).return_annotation is c3.Panel
        },
    }
    lines = [
        f"{json.dumps(part)}: {{\n"
        + ",\n".join(
            f" {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in items.items()
        )
        + "\n}"
        for part, items in interface.items()
    ]
    folder.mkdir()
    (folder / "interface.json").write_text("{" + ",\n".join(lines) + "}\n", encoding="utf-8")
    (folder / "objects.pickle.gz").write_bytes(gzip.compress(pickle.dumps(stored_objects())))

    with TemporaryDirectory() as scratch, patch("chapter3lib.server.launch"):
        copy = Path(scratch, "copy")
        main(["lab", str(copy)])
        whole = (".chapter3.json", "00_start_here.ipynb", "formulas.md")
        files = {name: (copy / name).read_bytes().decode() for name in whole}
        notebooks = {
            path.name: without_pictures(json.loads(path.read_bytes()))
            for path in sorted(copy.glob("*.ipynb"))
        }
        (handed_in := Path(scratch, "in")).mkdir()
        for name, notebook in notebooks.items():
            (handed_in / name).write_text(json.dumps(notebook))
        main(["grade", str(handed_in), "--out", str(folder / "grades.csv")])
    for name, content in {"working_copy": files, "notebooks": notebooks}.items():
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))


if __name__ == "__main__":
    record(Path.cwd(), Path(sys.argv[1]))
