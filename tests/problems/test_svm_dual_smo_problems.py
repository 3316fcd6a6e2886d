import numpy as np
import pytest
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.problems import svm_dual_smo as problems
from tests.problems.solution_code import is_right, posed, solved, stub, table


def test_the_ceiling_is_above_the_real_margin():
    for task in posed(problems.bound, 10):
        X, t, alpha = table(task)
        X, alpha = X.reshape(3, 2), np.r_[alpha, -t[2] * (alpha @ t[:2])]
        D = alpha.sum() - (alpha * t) @ X @ X.T @ (alpha * t) / 2
        assert is_right(task, (alpha[2], D, 1 / np.sqrt(2 * D)))
        w = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X, t).coef_[0]
        assert w @ w / 2 > D + 1e-4  # so these multipliers are not yet the best


def test_the_gram_matrix_gives_scikit_learns_b_and_margin():
    for alpha, t, G in problems._optima():
        model = SVC(kernel="precomputed", C=1e6, tol=1e-8).fit(G, t)
        theirs = model.intercept_[0], np.abs(model.dual_coef_).sum() ** -0.5
        assert problems._from_gram(alpha, t, G) == pytest.approx(theirs, abs=1e-4)


def test_a_right_function_may_average_over_the_support_vectors():
    def averaged(alpha, t, G):
        return np.mean((t - G @ (alpha * t))[alpha > 0]), alpha.sum() ** -0.5

    assert is_right(posed(problems.from_gram, 1)[0], averaged)


def test_the_faulty_solver_has_its_symptoms():
    easy, faulty = c3.datasets.easy_pair(), stub(problems.violation)
    X, t, alpha = easy.X, easy.t, np.zeros(len(easy.t))
    for _ in range(1000):
        g = t - X @ (w := (alpha * t) @ X)
        i, j = np.where(t > 0, g, -np.inf).argmax(), np.where(t < 0, g, np.inf).argmin()
        if faulty(alpha, t, g) < 1e-6:
            break
        alpha[[i, j]] += (g[i] - g[j]) / np.sum((X[i] - X[j]) ** 2)
    tz, best = t * (X @ w + g[i]), problems._solved(X @ X.T, t)
    assert tz.min() > 1 - 1e-5 and tz[alpha > 0].max() > 1.3 and w @ w > best.sum() + 1e-3
    assert problems._violation(alpha, t, g) > 0.3
    assert problems._violation(best, t, t - X @ X.T @ (best * t)) < 1e-6


def test_the_playlist_is_the_same_with_either_library():
    for task in posed(problems.playlist):
        model = SVC(kernel="precomputed", C=1e6).fit(task.given["shared"], task.given["t"])
        z = model.decision_function([task.given["shared_new"]])[0]
        assert is_right(task, (len(model.support_), z))
        assert is_right(task, solved(task, "playlist"))


def test_the_ceiling_says_when_to_round():
    """Rounding D first can move the ceiling by more than the tolerance."""
    for task in posed(problems.bound, 20):
        alpha, D, _ = task.exercise.answer
        assert "before you round it" in " ".join(task.text.split())
        assert is_right(task, np.round([alpha, D, (2 * D) ** -0.5], 2))
