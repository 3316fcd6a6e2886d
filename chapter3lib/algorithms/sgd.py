"""A linear classifier fitted by SGD (notebook 18). `stochastic.py` holds the steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if

from . import checks, contract
from .checks import SCALE, Array, warn
from .fast.covariance import decorrelated
from .fast.units import Units
from .linear_base import Fit, SparseLinearClassifier
from .sigmoid import probabilities
from .stochastic import LOSSES, SLOPES, mean_cost, sgd_steps
from .voting import against_the_rest

PATIENCE = 5, 200  # a fit ends after this many epochs, and this many steps, without progress
BOLD = 20  # the first step is too long on purpose, since the later ones shrink; found by trial
NEAR = 0.02  # near the minimum, one ideal step would save at most this share of the first cost
FEW_ROWS = 20  # a first piece with fewer says too little about the columns of those to come


@dataclass(eq=False, repr=False)
class SGDClassifier(SparseLinearClassifier):
    """Minimizes the mean loss + (λ/2)‖w‖², where λ is `alpha`, by `sgd_steps`.

    "log_loss" gives logistic regression and "hinge" a linear SVM, each with C = 1/(nλ).
    `eta` is the first step's size. None takes the steps on columns of like size, so that their
    units do not matter, and suits the first to the rows' length. `costs_` holds the cost at the
    start and after each epoch, and the weights of lowest cost are kept.

    To read the steps: `from chapter3lib.algorithms import stochastic`, then `stochastic??`.
    """

    loss: str = "log_loss"
    alpha: float = 1e-4
    eta: float | None = None
    batch_size: int = 16
    max_iter: int = 1000
    tol: float = 1e-3
    random_state: Any = None

    @available_if(lambda self: self.loss == "log_loss")
    def predict_proba(self, X: ArrayLike) -> Array:
        return probabilities(self.decision_function(X))

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Go on until the cost is near its minimum, and falls by less than `tol` in five epochs."""
        X, y = contract.training_set(self, X, y, sparse=True)
        self._start(X, rescale=True)
        self._keep([self._learn(X, 2.0 * own - 1) for own in against_the_rest(y)])
        self._taken = self.n_iter_ * ceil(len(y) / self.batch_size)
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """One more epoch, on these rows. The first call needs all the `classes` that will come."""
        first = not hasattr(self, "coef_")
        X, y = contract.more_rows(self, X, y, classes, first)
        if first:
            self._start(X, rescale=len(y) >= FEW_ROWS)
        problems, fits = against_the_rest(y, len(self.classes_)), []
        before = np.zeros((len(problems), X.shape[1] + 1))
        for own, theta in zip(problems, before if first else np.c_[self.coef_, self.intercept_]):
            theta, _ = next(self._epochs(X, 2.0 * own - 1, theta))
            fits.append(Fit(theta, 1, {}))
        self._taken += ceil(len(y) / self.batch_size)
        return self._keep(fits)

    def _start(self, X: Any, rescale: bool) -> None:
        checks.one_of("loss", self.loss, tuple(LOSSES))
        checks.positive("alpha (λ)", self.alpha, "Try alpha=1e-4.")
        checks.positive("eta", 1 if self.eta is None else self.eta, "Try eta=None.")
        checks.whole("batch_size", self.batch_size)
        checks.stopping_rule(self)
        bold = BOLD * min(self.batch_size, X.shape[0]) ** 0.5  # B rows have 1/√B of the noise
        if rescale and self.eta is None:
            # In any smaller unit, a column's penalty would force a short step on all the others.
            self._units = Units.suited_to(X, smallest=(self.alpha * bold) ** 0.5)
        else:
            self._units = Units.as_given(X)
        self._lam = self.alpha / self._units.unit**2
        length = (self._units.columns(X) ** 2).sum() / X.shape[0] + 1  # the mean ‖x‖², and 1 for b
        suited = 1 / (length / bold + self._lam.max())  # ηλ < 1, so the penalty never overshoots 0
        self.eta_ = suited if self.eta is None else self.eta
        self._taken, self._random = 0, check_random_state(self.random_state)

    def _epochs(self, X: Any, t: Array, theta: Array) -> Iterator[tuple[Array, float]]:
        """θ and its cost, after each epoch."""
        how: Any = {"loss": self.loss, "lam": self._lam, "batch_size": self.batch_size}
        rows, start = self._units.columns(X), self._units.to_new(theta)
        steps = sgd_steps(
            rows, t, start, self.eta_, taken=self._taken, random_state=self._random, **how
        )
        while True:
            with np.errstate(over="ignore", invalid="ignore"):
                last = next(islice(steps, ceil(len(t) / self.batch_size) - 1, None))
                theta = self._units.to_old(last)
                cost = mean_cost(X, t, theta, self.loss, self.alpha)
            if not np.isfinite(cost):
                raise ValueError(f"SGD diverged with eta={self.eta_:g}. Use a smaller eta.")
            yield theta, cost

    def _learn(self, X: Any, t: Array) -> Fit:
        best = np.zeros(X.shape[1] + 1)
        costs = [mean_cost(X, t, best, self.loss, self.alpha)]
        wait = max(PATIENCE[0], PATIENCE[1] // ceil(len(t) / self.batch_size))
        near, next_look = max(NEAR * costs[0], self.tol), 0
        for theta, cost in islice(self._epochs(X, t, best), self.max_iter):
            best = theta if cost <= min(costs) else best
            costs.append(cost)
            earlier, lately = costs[1:-wait], costs[-wait:]
            stalled = earlier and min(lately) > min(earlier) - self.tol
            if stalled and len(costs) >= next_look:  # noise, or a nearly flat cost, also stalls it
                if within_reach(X, t, best, self.loss, self.alpha) <= near:
                    break
                next_look = 2 * len(costs)
        else:
            if within_reach(X, t, best, self.loss, self.alpha) > near:
                warn(
                    "SGD stopped far from the minimum. Raise max_iter, change eta, drop a feature "
                    f"that nearly repeats another, or {SCALE}."
                )
        return Fit(best, len(costs) - 1, {"costs_": np.array(costs)})


def within_reach(X: Any, t: Array, theta: Array, loss: str, lam: float) -> float:
    """How much one step on all the rows could lower the cost, were the features uncorrelated."""
    w, b, means = theta[:-1], theta[-1], X.mean(axis=0)
    errors = t * SLOPES[loss](t * (X @ w + b)) / len(t)
    along_w = decorrelated(X, errors @ X - errors.sum() * means + lam * w, lam)
    step = np.append(along_w, errors.sum() - along_w @ means)
    costs = [mean_cost(X, t, theta - size * step, loss, lam) for size in [0, *4.0 ** np.r_[-4:4]]]
    return costs[0] - min(costs)
