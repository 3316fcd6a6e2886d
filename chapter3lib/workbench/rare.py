"""Warnings that a metric hides a rare class."""

import numpy as np

from ..tables.wording import quoted
from .metrics import RANKING
from .validation import Scores, Study


def rare_classes(study: Study) -> list[int]:
    """Those with under half of an even share of the training rows, the rarest first."""
    shares = np.bincount(study.codes(study.y_train)) / len(study.y_train)
    return [int(c) for c in np.argsort(shares, kind="stable") if shares[c] < 0.5 / len(shares)]


def caution(study: Study) -> str:
    """What can be said before any model is fitted. Empty if all is well."""
    rare = rare_classes(study)
    if study.metric != "accuracy" or not rare:
        return ""
    name = study.classes[rare[0]]
    share = float((study.y_train == name).mean())
    return (
        f"Accuracy can hide a rare class. A model that never finds {quoted(name)}, which has "
        f"{share:.1%} of the training rows, can still score {1 - share:.3f}. If that class "
        "matters, choose balanced accuracy, macro F1 or average precision."
    )


def hidden(study: Study, scores: Scores) -> str:
    """A rare class whose recall is under 0.5, or over 0.25 below the score. Empty if none is."""
    found, rows = scores.confusion.diagonal(), scores.confusion.sum(axis=1)
    worst = min(rare_classes(study), key=lambda c: found[c] / rows[c], default=None)
    if worst is None or found[worst] / rows[worst] >= max(0.5, scores.mean - 0.25):
        return ""
    order = " That metric judges how the rows are ranked, not which are found."
    order = order if study.metric in RANKING else ""
    return (
        f"{quoted(study.classes[worst])} is rare, and the {scores.recipe.model} model finds only "
        f"{found[worst]:,} of its {rows[worst]:,} rows, though it scores {scores.mean:.3f} in "
        f"{study.metric}.{order}"
    )


def leader(results: list[Scores]) -> Scores:
    """The best of the real models."""
    return max((s for s in results if s.recipe.model != "baseline"), key=lambda s: s.mean)
