import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import KernelCenterer, OneHotEncoder

from chapter3lib.problems import kernel_methods as problems
from tests.problems.solution_code import is_right, numbers, posed, solved, table


def test_the_epoch_is_the_plain_perceptrons_on_the_features():
    for task in posed(problems.one_epoch, 10):
        (X, t), new = table(task), np.array(numbers(task.text.partition("|")[0])[-2:])
        *features, phi_new = (np.r_[np.outer(x, x).ravel(), 1] for x in [*X.reshape(4, 2), new])
        w, updates = np.zeros(5), 0
        for phi, label in zip(features, t):
            if label * w @ phi <= 0:
                w, updates = w + label * phi, updates + 1
        assert (updates, w @ phi_new) == task.exercise.answer


def test_centring_is_scikit_learns():
    for (G,) in problems._grams():
        assert problems._centred(G) == pytest.approx(KernelCenterer().fit_transform(G))


def test_the_table_that_fools_the_determinant():
    assert np.linalg.eigvalsh(2 - np.eye(3)) == pytest.approx([-1, -1, 5])


def test_the_dna_kernel_is_a_polynomial_kernel_on_one_hot_letters():
    for task in posed(problems.strength):
        assert is_right(task, solved(task, "strength"))
        words = [list(word) for word in [*task.given["sequences"], task.given["new"]]]
        X, lam = OneHotEncoder(sparse_output=False).fit_transform(words), numbers(task.text)[1]
        model = KernelRidge(lam, kernel="poly", degree=2, gamma=1 / 8, coef0=0)
        assert is_right(task, model.fit(X[:-1], task.given["y"]).predict(X[-1:]))


def test_a_weaker_test_of_a_gram_matrix_is_wrong():
    def by_top_left_blocks(G):
        blocks = [G[:n, :n] for n in range(1, len(G) + 1)]
        return np.allclose(G, G.T) and all(np.linalg.det(block) > -1e-9 for block in blocks)

    (task,) = posed(problems.could_be_gram, 1)
    assert not is_right(task, by_top_left_blocks)
    assert not is_right(task, lambda G: np.allclose(G, G.T) and np.linalg.eigvalsh(G)[0] > -1e-3)
    assert is_right(task, lambda G: np.allclose(G, G.T) and all(np.linalg.eigvals(G).real > -1e-9))
