"""The playground's models: the functions in `algorithms/`, called as the estimators call them.

The labels y are 0, 1, …, M − 1, and every class has a point.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

import numpy as np

from ....algorithms import kernels
from ....algorithms.checks import Array, Kernel
from ....algorithms.fast.grids import Limits, centres, on_grid
from ....algorithms.fast.neighbours import nearest_labels
from ....algorithms.fast.sums import in_batches, rbf_sums_on_grid
from ....algorithms.growing import Node, grow, leaf_shares
from ....algorithms.knn_vote import vote
from ....algorithms.linear import with_ones
from ....algorithms.logistic_cost import logistic_steps
from ....algorithms.newton import until_settled
from ....algorithms.smo import smo_steps
from ....algorithms.voting import against_the_rest, combine, duels, winners

TOL = 1e-6  # as in the lessons' panels
MOST_NEWTON_STEPS = 200
MOST_SMO_STEPS = 10_000  # more would keep the page waiting for several seconds
UNFINISHED = "The solver stopped before it had converged, so this fit is not the best one. Lower C."


@dataclass
class Fit:
    predict: Callable[[Array], Array]
    code: str  # the same model in scikit-learn
    numbers: dict[str, str] = field(default_factory=dict)
    note: str = ""
    # With two classes: the score z on a grid over these limits, coarse if it is a draft.
    scores: Callable[[Limits, bool], Array] | None = None
    beta: Array | None = None  # an SVM's αt, with a row for each pair of classes
    nodes: list[Node] | None = None  # a tree's


def logistic(X: Array, y: Array, C: float) -> Fit:
    code, thetas, note = f"LogisticRegression(C={C:.12g}, tol=1e-8)", [], ""
    for own in against_the_rest(y):
        steps = logistic_steps(X, 1.0 * own, 1 / C, np.zeros(3))
        path, _, converged = until_settled(steps, X, MOST_NEWTON_STEPS, TOL)
        thetas.append(path[-1])
        if not converged:
            note = UNFINISHED

    def z(Q: Array) -> Array:
        scores = with_ones(Q) @ np.transpose(thetas)
        return scores[:, 0] if len(thetas) == 1 else scores

    fit = Fit(lambda Q: winners(z(Q)), code, note=note)
    if len(thetas) == 1:
        fit.scores = partial(_on_grid, z)
        fit.numbers = {"‖w‖": f"{np.linalg.norm(thetas[0][:-1]):.3f}"}
    else:
        fit.code = f"OneVsRestClassifier({fit.code})"
    return fit


def linear_svm(X: Array, y: Array, C: float) -> Fit:
    fit, _ = _svm(X, y, C, kernels.linear, 'kernel="linear"')
    if fit.beta is not None and len(fit.beta) == 1:
        length = np.linalg.norm(fit.beta[0] @ X)
        fit.numbers["margin, 1/‖w‖"] = f"{1 / length:.3f}" if length > 1e-4 else "∞"  # w = 0
    return fit


def polynomial_svm(X: Array, y: Array, C: float, degree: float) -> Fit:
    K = partial(kernels.polynomial, gamma=1, r=1, d=int(degree))
    return _svm(X, y, C, K, f'kernel="poly", degree={degree:g}, gamma=1, coef0=1')[0]


def rbf_svm(X: Array, y: Array, C: float, gamma: float) -> Fit:
    fit, b = _svm(X, y, C, partial(kernels.rbf, gamma=gamma), f'kernel="rbf", gamma={gamma:.12g}')
    if fit.beta is not None and len(fit.beta) == 1:
        support = fit.beta[0] != 0
        vectors, weights = X[support], fit.beta[0, support]

        def scores(limits: Limits, draft: bool) -> Array:
            grid = centres(limits, 100 if draft else 360)
            return rbf_sums_on_grid(*grid, vectors, weights, gamma) + b[0]

        fit.scores = scores
    return fit


def _svm(X: Array, y: Array, C: float, K: Kernel, arguments: str) -> tuple[Fit, Array]:
    """One-vs-one, as in `SVC`. Returns the fit, and the b of each pair of classes."""
    M, note = y.max() + 1, ""
    beta, b = np.zeros((len(duels(M)), len(X))), np.zeros(len(duels(M)))
    for duel, (first, second) in enumerate(duels(M)):
        rows = (y == first) | (y == second)
        t = np.where(y[rows] == second, 1.0, -1.0)
        *_, dual = islice(smo_steps(K(X[rows], X[rows]), t, C, TOL), MOST_SMO_STEPS + 1)
        beta[duel, rows], b[duel] = dual.beta, dual.b
        if dual.violation > TOL:
            note = UNFINISHED
    support = beta.any(axis=0)
    vectors, weights = X[support], beta[:, support].T

    def z(Q: Array) -> Array:
        return combine(in_batches(lambda rows: K(rows, vectors) @ weights + b, Q, len(vectors)), M)

    ties = "" if M == 2 else ", break_ties=True"
    fit = Fit(
        lambda Q: winners(z(Q)),
        f"SVC({arguments}, C={C:.12g}, tol=1e-6{ties})",
        {"support vectors": f"{len(vectors)} of {len(X)}"},
        note,
        scores=partial(_on_grid, z) if M == 2 else None,
        beta=beta,
    )
    return fit, b


def knn(X: Array, y: Array, k: float, p: float) -> Fit:
    voters = min(int(k), len(X))

    def predict(Q: Array) -> Array:
        return vote(nearest_labels(Q, X, y, voters, p), y.max() + 1).argmax(axis=1)

    order = "np.inf" if p == np.inf else f"{p:.12g}"
    note = f"There are only {voters} points, so k = {voters} is used." if voters < k else ""
    return Fit(predict, f"KNeighborsClassifier(n_neighbors={voters}, p={order})", note=note)


def tree(X: Array, y: Array, depth: float) -> Fit:
    nodes = grow(X, y, y.max() + 1, int(depth))
    return Fit(
        lambda Q: leaf_shares(nodes, Q).argmax(axis=1),
        f"DecisionTreeClassifier(max_depth={depth:g}, random_state=0)",
        {"leaves": str(sum(node.split is None for node in nodes))},
        nodes=nodes,
    )


def _on_grid(z: Callable[[Array], Array], limits: Limits, draft: bool) -> Array:
    return on_grid(z, limits, 48 if draft else 144)


MODELS: dict[str, Callable[..., Fit]] = {
    "logistic": logistic,
    "linear": linear_svm,
    "poly": polynomial_svm,
    "rbf": rbf_svm,
    "knn": knn,
    "tree": tree,
}
