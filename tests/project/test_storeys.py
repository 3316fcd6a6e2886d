"""What import-linter cannot see: what is loaded, and which parts of scikit-learn are used."""

import json
import re
import subprocess
import sys

from tests.helpers import ROOT

FIT_AND_PLOT = """
import json, sys, matplotlib
matplotlib.use("agg")
import chapter3lib as c3
data = c3.datasets.iris()
for model in (c3.SVC(), c3.KNeighborsClassifier(), c3.LogisticRegression()):
    c3.plot_decision_regions(model.fit(data.X, data.y), data.X, data.y)
print(json.dumps(list(sys.modules)))
"""


def test_fitting_and_plotting_load_only_the_helper():
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", FIT_AND_PLOT]))
    parts = {name.split(".")[1] for name in loaded if name.startswith("chapter3lib.")}
    assert parts == {"algorithms", "datasets", "plotting", "_files"}
    assert "ipywidgets" not in loaded


def test_the_algorithms_take_only_the_contract_from_scikit_learn():
    code = "".join(p.read_text("utf-8") for p in ROOT.glob("chapter3lib/algorithms/**/*.py"))
    used = set(re.findall(r"(?m)^ *(?:from|import) sklearn\.?(\w*)", code))
    assert used == {"base", "exceptions", "utils"}


def test_no_notebook_imports_the_application():
    sources = list(ROOT.glob("notebooks/src/*.py"))
    assert sources and not any("chapter3lib.app" in path.read_text("utf-8") for path in sources)
