"""The metrics. Three count the predictions, and two judge how well a model ranks the rows."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, make_scorer, roc_auc_score

from ..datasets import Array

COUNTING = {
    "accuracy": "accuracy",
    "balanced accuracy": "balanced_accuracy",
    "macro F1": "f1_macro",
}
RANKING = {"ROC AUC": "roc_auc", "average precision": "average_precision"}
METRICS = COUNTING | RANKING  # our name → scikit-learn's


def confusion(truth: Array, predicted: Array, M: int) -> Array:
    """For classes 0, 1, …, M − 1: a row for each true class, and a column for each predicted."""
    return np.bincount(M * truth + predicted, minlength=M * M).reshape(M, M)


def score(table: Array, metric: str) -> float:
    """A counting metric, from a confusion matrix."""
    right, true, named = table.diagonal(), table.sum(axis=1), table.sum(axis=0)
    if metric == "accuracy":
        return float(right.sum() / true.sum())
    per_class = right / true if metric == "balanced accuracy" else 2 * right / (true + named)
    return float(per_class.mean())


def responses(M: int) -> tuple[str, str]:
    """What to rank the rows by. With more than two classes, a probability weighs in the others."""
    methods = "decision_function", "predict_proba"
    return methods if M == 2 else methods[::-1]


def scorer(metric: str, M: int, positive: int) -> Any:
    """A function of (model, X, y). A ranking metric takes each class against the rest, and
    averages; but of two classes, average precision is the `positive` one's."""
    if metric in COUNTING:  # as scikit-learn's, but quick enough to try 100 thresholds
        return make_scorer(lambda truth, predicted: score(confusion(truth, predicted, M), metric))
    if metric == "average precision":
        chosen = {"pos_label": positive} if M == 2 else {}
        return make_scorer(average_precision_score, response_method=responses(M), **chosen)
    return make_scorer(
        lambda truth, z: roc_auc_score(truth if M == 2 else pd.get_dummies(truth), z),
        response_method=responses(M),
    )
