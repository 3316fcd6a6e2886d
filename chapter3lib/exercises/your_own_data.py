"""Exercises for notebook 15."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..algorithms.checks import Array
from .checking import Exercise, Status
from .quiz import Quiz, right, wrong

__all__ = ["baseline_f1", "build_pipeline", "quiz", "rare_class"]

rare_class = Exercise(
    answer=0.5,
    tolerance=0.001,
    mistakes={
        "That is its accuracy. Balanced accuracy gives each class an equal say.": 0.98,
        "That is the recall of the faulty parts alone. Average it with the other class's.": 0,
        "That is the share of faulty parts. Find each class's recall first.": 0.02,
        "The right idea. Give it as a share from 0 to 1.": 50,
    },
    clue="What share of the sound parts does it call sound? And of the faulty ones, faulty?",
    explanation="""
        The recalls are 1 and 0, and their mean is 0.5, however rare the faults are. With $M$
        classes the majority baseline's balanced accuracy is $1/M$.
    """,
)

baseline_f1 = Exercise(
    answer=0.474,
    tolerance=0.0006,
    mistakes={
        "That is the common class's F1. Macro F1 averages it with the other's.": 0.947,
        "That is the balanced accuracy. F1 also counts the false alarms.": 0.5,
        "That is the common class's precision, and the accuracy.": 0.9,
        "That is the mean of the precisions. Each class's F1 uses its recall too.": 0.45,
    },
    otherwise="Give three decimals.",
    clue="Of $n$ rows, $qn$ are in the common class, and all $n$ are predicted to be.",
    explanation=r"""
        The common class has $F = 2qn/(qn + n) = 2q/(1 + q)$. The other is never found, so it has
        $F = 0$. Their mean is $q/(1 + q)$, which is 0.474 at $q = 0.9$, and always below 0.5.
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
    for n, m in [(60, 3), (90, 5)]:
        X = random.exponential(10, (n, m))
        X[random.rand(n, m) < 0.1] = np.nan
        cases.append((X, random.randint(2, size=n), random.permutation(n)[: n * 7 // 10]))
    return cases


def _steps(*kinds: str, strategy: str = "median") -> Pipeline:
    made = {"fill": SimpleImputer(strategy=strategy), "scale": StandardScaler(), "svm": SVC()}
    return Pipeline([(kind, made[kind]) for kind in kinds or made])


NO_PIPELINE = "Return the whole `Pipeline`: an imputer, a `StandardScaler` and an `SVC`, in order."
UNFITTED = "The steps are right, but the pipeline has not been fitted."
LEAKED = "Your scaler has seen the test rows too. Fit on `X[train]` and `y[train]` alone."
MEANS = "Your imputer fills missing values with means, which is its default. Ask for the median."
OTHER_ROWS = "Your steps did not learn from `X[train]` as it is. Leave all the preparing to them."


def _fault(model: Any, X: Array, y: Array, train: Array) -> str:
    """Look inside the fitted pipeline, at what its steps have learnt."""
    steps = [step for _, step in model.steps] if isinstance(model, Pipeline) else []
    if [type(step) for step in steps] != [SimpleImputer, StandardScaler, SVC]:
        return NO_PIPELINE
    imputer, scaler, _ = steps
    if not hasattr(scaler, "n_samples_seen_"):
        return UNFITTED
    if np.max(scaler.n_samples_seen_) > len(train):
        return LEAKED
    if imputer.strategy == "mean":
        return MEANS
    wanted = _build_pipeline(X, y, train)
    pairs = (imputer.statistics_, wanted[0].statistics_), (scaler.mean_, wanted[1].mean_)
    same = all(np.shape(a) == np.shape(b) and np.allclose(a, b) for a, b in pairs)
    return "" if same else OTHER_ROWS


@dataclass(frozen=True, kw_only=True, repr=False)
class _PipelineExercise(Exercise):
    def _judge_function(self, attempt: Any) -> tuple[Status, str]:
        cases: Sequence[tuple] = self.cases()
        try:
            models = [attempt(*(part.copy() for part in case)) for case in cases]
        except Exception:
            return super()._judge_function(attempt)  # which says where it stopped
        if any(model is None or model is ... for model in models):
            return super()._judge_function(attempt)
        for model, case in zip(models, cases):
            if fault := _fault(model, *case):
                return "wrong", fault
        return "right", "Its imputer and its scaler saw the training rows, and no others."


build_pipeline = _PipelineExercise(
    answer=_build_pipeline,
    cases=_cases,
    mistakes={
        LEAKED: lambda X, y, train: _steps().fit(X, y),
        UNFITTED: lambda X, y, train: _steps(),
        MEANS: lambda X, y, train: _steps(strategy="mean").fit(X[train], y[train]),
        NO_PIPELINE: lambda X, y, train: _steps("fill", "svm").fit(X[train], y[train]),
        OTHER_ROWS: lambda X, y, train: _steps().fit(
            SimpleImputer(strategy="median").fit_transform(X)[train], y[train]
        ),
    },
    clue="Join three steps with `make_pipeline`. Which rows may its `fit` be given?",
    explanation="""
        The medians, means and standard deviations are learnt, just as the SVM is. `predict` reuses
        them, so a test row is prepared as a row of the future would be.
    """,
)

quiz = Quiz(
    {
        "Which of these may you do to the whole table, before you split it?": [
            wrong(
                "Fill each missing value with its column's median.",
                "The test rows would shape the median.",
            ),
            wrong(
                "Keep the ten features that go best with the label.",
                "That lets the test labels choose the features: the worst leak in this lesson.",
            ),
            right(
                "Turn grams into kilograms.",
                "A fixed rule learns nothing from any row, so it has nothing to leak.",
            ),
        ],
        "Two models score 0.990 ± 0.009 and 0.987 ± 0.014 in cross-validation. What follows?": [
            wrong("The first is better.", "A gap of 0.003 is about one row in 400."),
            right(
                "These rows cannot tell them apart.",
                "So choose on other grounds: simplicity, speed, or the need for probabilities.",
            ),
            wrong(
                "The test rows should decide.",
                "They are fewer still, and once they have chosen they can no longer judge.",
            ),
        ],
        "The test score is poor. You change $C$, look again, and it rises. What do you report?": [
            wrong(
                "The second score.", "You kept it because it was higher, so it is biased upwards."
            ),
            wrong(
                "The best CV score.", "That too is the best of many tries, and tends to flatter."
            ),
            right(
                "The first score, or both with an account of what you did.",
                "Only the first was measured on rows that had no say in the choice.",
            ),
        ],
        "Your table has five X-rays of each patient, one to a row. What does a random split do?": [
            right(
                "It flatters: the model can recognize the patient.",
                "New patients are what matters. Keep each one's rows together, with `GroupKFold`.",
            ),
            wrong("No harm, if it is stratified.", "That balances the classes, not the patients."),
            wrong(
                "No harm, if everything is in a pipeline.",
                "A pipeline keeps the held-out rows unseen, but not their near-twins.",
            ),
        ],
    }
)
