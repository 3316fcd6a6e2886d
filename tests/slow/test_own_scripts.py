"""The offered scripts give the study's scores, under every metric, remedy and model."""

import pytest

from chapter3lib.workbench.forms.bench import Bench
from chapter3lib.workbench.metrics import COUNTING, METRICS
from chapter3lib.workbench.recipes import Recipe
from chapter3lib.workbench.validation import Study
from tests.panels.test_scripts import check_script
from tests.workbench.test_study import blobs, check_scripts, notes
from tests.workbench.test_workbench import table, whole_panels, with_text


@pytest.mark.parametrize("metric", METRICS)
def test_the_saved_script(metric, tmp_path):
    two, three = Study(notes(), None, metric, ["=note"]), Study(blobs([20] * 3), None, metric)
    cases = [(two, Recipe(weighted=True, threshold=metric in COUNTING))]
    cases += [(two, Recipe("RBF SVM")), (two, Recipe("random forest", depth=4, weighted=True))]
    cases += [(three, Recipe("linear SVM")), (three, Recipe())]
    if metric in COUNTING:  # k is every row, so there is no threshold to tune
        cases += [(Study(blobs([8, 8]), None, metric), Recipe("KNN", threshold=True))]
    check_scripts(cases, tmp_path)


def test_the_panels_scripts_with_everything_on(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    settings = {"words": ["note"], "threshold": True, "weighted": True, "metric": "macro F1"}
    for panel in whole_panels(Bench(tmp_path), with_text(table()), settings, k=51):
        check_script(panel, capsys)
