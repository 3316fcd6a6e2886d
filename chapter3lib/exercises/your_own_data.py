"""Exercises for notebook 15."""

from copy import deepcopy
from typing import Any

import numpy as np

from ..algorithms.checks import Array
from ..checking import reading
from ..checking.exercise import Exercise
from ..checking.feedback import Status
from ..checking.quiz import Quiz, right, wrong

__all__ = ["baseline_f1", "build_pipeline", "quiz", "rare_class"]

rare_class = Exercise(
    answer=0.5,
    also=["half", "one half", 50],  # the question itself speaks in per cent
    mistakes={
        "That is its accuracy. In balanced accuracy, both classes count equally.": 0.98,
        "That is the recall of the faulty parts alone. Average it with the other class's.": 0,
        "That is the share of faulty parts. Find each class's recall first.": 0.02,
    },
    clue="The baseline calls every part good. What is the recall of each class?",
    explanation="""
        The recalls are 1 and 0, and their mean is 0.5, however rare the faults are. With $M$
        classes the majority baseline's balanced accuracy is $1/M$.
    """,
)


def _formula_and_value(attempt: Any) -> tuple[Status, str] | None:
    """The question speaks of both, so the formula may stand before the value."""
    formula, value = reading.values(attempt, 2) or (None, None)
    if not (isinstance(formula, str) and reading.same_text(formula, "q/(1 + q)")):
        return None
    verdict = baseline_f1.verdict(value)
    return verdict.status, verdict.remark


baseline_f1: Exercise = Exercise(
    answer=0.474,
    also=[9 / 19],
    judge=_formula_and_value,
    mistakes={
        "That is the common class's F1. Macro F1 averages it with the other's.": 0.947,
        "That is the balanced accuracy. F1 also counts the false alarms.": 0.5,
        "That is the common class's precision, and the accuracy.": 0.9,
        "That is the mean of the precisions. Each class's F1 uses its recall too.": 0.45,
        "That is the right formula. Now give its value at $q = 0.9$.": "q/(1 + q)",
        "Nearly. Round to three decimals.": 0.47,
        "Nearly. Round the fourth decimal; do not cut it off.": 0.473,
    },
    otherwise="Find each class's $TP$, $FN$ and $FP$. Give three decimals.",
    clue="Of $n$ rows, $qn$ are in the common class, and all $n$ are predicted to be.",
    explanation=r"""
        The common class has $TP = qn$, $FN = 0$ and $FP = n - qn$. So its F1 is
        $2qn/(qn + n) = 2q/(1 + q)$. The other class is never found, so its F1 is 0. The mean of
        the two is $q/(1 + q)$. This is 0.474 at $q = 0.9$, and it is always below 0.5.
    """,
)


def _build_pipeline(X: Array, y: Array, train: Array) -> Any:
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), SVC())
    return model.fit(X[train], y[train])


def _cases() -> list[tuple]:
    """Skewed features with gaps, so that a median is no mean, and a test row's trace shows."""
    random, cases = np.random.RandomState(0), []
    for n, m, labels, rows in [(60, 3, [0, 1], 42), (90, 5, [*"abc"], 50), (40, 1, [-1, 1], 34)]:
        codes = random.permutation(n) % len(labels)
        X = (random.exponential(1, (n, m)) + codes[:, None]) * np.geomspace(10, 0.1, m)
        X[random.rand(n, m) < 0.15] = np.nan
        cases.append((X, np.array(labels)[codes], random.permutation(n)[:rows]))
    return cases


NO_PIPELINE = "Return the whole `Pipeline`, so that `predict` prepares each new row by itself."
UNFITTED = "The pipeline has not been fitted."
LEAKED = "It changes when the test rows change. Learn from `X[train]` and `y[train]` alone."
NO_FILLING = "It cannot take a row with a missing value. The filling belongs inside the pipeline."
NO_SVM = "The last step should be an `SVC`."
MEANS = "It fills missing values with means, which is the imputer's default. Ask for the median."
NO_MEDIANS = "It does not fill each missing value with its column's median in the training rows."
NO_SCALING = "The SVM's training rows should have mean 0 and standard deviation 1 in each column."
ORDER = "It standardizes first and fills afterwards. Fill first, so that the result has SD 1."
OTHER_COLUMNS = "The SVM should get each column of `X` once, and no others."
OTHER_ROWS = "The SVM did not learn from the prepared `X[train]`, with the labels `y[train]`."


def _judge_pipeline(attempt: Any) -> tuple[Status, str] | None:
    """By what the pipeline does, whatever it is made of."""
    for X, y, train in _cases():
        model = attempt(X.copy(), y.copy(), train.copy())
        if model is None or model is ...:
            return None
        test = np.setdiff1d(np.arange(len(y)), train)
        X_other, y_other = X.copy(), y.copy()
        X_other[test], y_other[test] = 3 * X[test] + 50, np.roll(y[test], 1)
        if fault := _fault(model, attempt(X_other, y_other, train.copy()), X, y, train):
            return "wrong", fault
    return "right", "It fills, standardizes and classifies, and it does not use the test rows."


def _fault(model: Any, twin: Any, X: Array, y: Array, train: Array) -> str:
    """`twin` was built from the same training rows, but other test rows."""
    from sklearn.exceptions import NotFittedError
    from sklearn.pipeline import Pipeline

    if not isinstance(getattr(model, "best_estimator_", model), Pipeline):
        return NO_PIPELINE
    try:
        svm, seen = _inside(model, X)
    except NotFittedError:
        return UNFITTED
    except ValueError as error:
        if "NaN" not in str(error):
            raise
        return NO_FILLING
    if np.isnan(seen).any():
        return NO_FILLING
    if not hasattr(svm, "classes_") and hasattr(svm, "decision_function"):
        return UNFITTED
    if not _is_svm(svm):
        return NO_SVM
    if seen.shape != X.shape:
        return OTHER_COLUMNS
    twin_svm, twin_seen = _inside(twin, X)
    if not (np.allclose(seen, twin_seen) and _alike(svm, twin_svm, seen)):
        return LEAKED
    learnt = deepcopy(svm).fit(seen[train], y[train])
    if fault := _preparation_fault(seen, X, train):
        return fault
    return "" if _alike(svm, learnt, seen) else OTHER_ROWS


def _inside(model: Any, X: Array) -> tuple[Any, Array]:
    """The last step, however deeply it is nested, and the rows as they reach it."""
    from sklearn.pipeline import Pipeline

    X = X.copy()
    while isinstance(model := getattr(model, "best_estimator_", model), Pipeline):
        for _, step in model.steps[:-1]:
            X = X if step in (None, "passthrough") else step.transform(X)
        model = model[-1]
    return model, np.asarray(X, dtype=float)


def _is_svm(model: Any) -> bool:
    """A classifier with support vectors, or one that combines several such."""
    machines = getattr(model, "estimators_", [model])
    return hasattr(model, "decision_function") and all(hasattr(m, "support_") for m in machines)


def _alike(one: Any, other: Any, rows: Array) -> bool:
    """The same answers, up to the solver's tolerance, and the odd row on a boundary."""
    z, other_z = one.decision_function(rows), other.decision_function(rows)
    close = z.shape == other_z.shape and np.mean(np.isclose(z, other_z, 0.01, 0.01)) > 0.95
    return bool(close) and np.array_equal(one.classes_, other.classes_)


def _preparation_fault(seen: Array, X: Array, train: Array) -> str:
    def filled(rows: Array, middle: Any) -> Array:
        return np.where(np.isnan(rows), middle(rows[train], axis=0), rows)

    def standard(rows: Array, ddof: int = 0) -> Array:
        return (rows - np.nanmean(rows[train], axis=0)) / np.nanstd(rows[train], axis=0, ddof=ddof)

    def same(got: Array, wanted: Array) -> bool:
        """The columns may come in any order."""
        return all(any(np.allclose(a, b, atol=1e-5) for a in got.T) for b in wanted.T)

    medians = filled(X, np.nanmedian)
    if same(seen, standard(medians)) or same(seen, standard(medians, ddof=1)):
        return ""
    if same(seen, filled(standard(X), np.nanmedian)):
        return ORDER
    if same(standard(seen), standard(medians)):
        return NO_SCALING
    return MEANS if same(standard(seen), standard(filled(X, np.nanmean))) else NO_MEDIANS


def _steps(fill: str = "median", scale: bool = True, svm: bool = True) -> Any:
    from sklearn.impute import SimpleImputer
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    last = SVC() if svm else KNeighborsClassifier()
    return make_pipeline(SimpleImputer(strategy=fill), StandardScaler(with_std=scale), last)


def _with(**changes: Any) -> Any:
    return lambda X, y, train: _steps(**changes).fit(X[train], y[train])


build_pipeline = Exercise(
    answer=_build_pipeline,
    cases=_cases,
    judge=_judge_pipeline,
    mistakes={
        LEAKED: lambda X, y, train: _steps().fit(X, y),
        UNFITTED: lambda X, y, train: _steps(),
        NO_PIPELINE: lambda X, y, train: _with()(X, y, train)[-1],
        MEANS: _with(fill="mean"),
        NO_SCALING: _with(scale=False),
        NO_SVM: _with(svm=False),
    },
    clue="Join three steps with `make_pipeline`. Which rows may its `fit` be given?",
    explanation="""
        The medians, means and standard deviations are learnt, just as the SVM is. `predict` reuses
        them, so a test row is prepared in the same way as any future row.
    """,
)

quiz = Quiz(
    {
        "Which of these may you do to the whole table, before you split it?": [
            wrong(
                "Fill each missing value with its column's median.",
                "The test rows would affect the median.",
            ),
            wrong(
                "Keep the ten features that best predict the label.",
                "That lets the test labels choose the features. It can make noise look useful.",
            ),
            right(
                "Turn grams into kilograms.",
                "A fixed rule learns nothing from any row, so nothing can leak.",
            ),
        ],
        "On 400 rows, two models' CV scores are 0.990 ± 0.009 and 0.987 ± 0.014. What follows?": [
            wrong("The first is better.", "A difference of 0.003 is about one row in 400."),
            right(
                "The difference is too small to show which is better.",
                "So choose for another reason, such as simplicity, speed or probabilities.",
            ),
            wrong(
                "The test rows should decide.",
                "Their score is partly luck too. And if you choose by it, it is no longer fair.",
            ),
        ],
        "The test score is poor. You change $C$, look again, and it rises. What do you report?": [
            wrong(
                "The second score.",
                "You kept it because it was higher, so it is probably too high.",
            ),
            wrong(
                "The best CV score.",
                "That is also the best of many tries, so it tends to be too high.",
            ),
            right(
                "The first score, or both with a description of what you did.",
                "Only the first was measured on rows that were not used for any choice.",
            ),
        ],
        "Your table has five X-rays of each patient, one to a row. What does a random split do?": [
            right(
                "The score can be too high, because the model may recognize the patient.",
                "The model must work on new patients. So keep each patient's rows together.",
            ),
            wrong("No harm, if it is stratified.", "That balances the classes, not the patients."),
            wrong(
                "No harm, if everything is in a pipeline.",
                "The training rows would still hold other X-rays of the held-out patients.",
            ),
        ],
    }
)
