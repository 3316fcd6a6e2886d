from itertools import islice
from math import comb

import mpmath
import numpy as np
import pytest
import sympy as sp
from sklearn.datasets import load_digits
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import cosine_similarity, polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.algorithms.kernel_perceptron import kernel_perceptron_epochs
from chapter3lib.exercises import kernel_methods as exercises
from chapter3lib.live import attempt
from chapter3lib.panels import kernel_methods as panels
from tests.formulas import is_zero, symbols

xor = c3.datasets.xor()


def test_digits(says, read):
    panel, accuracy = panels.look_alikes(), "accuracy on all 797"
    gaussian, linear = read(panel), read(panel, kernel="linear")
    says(f"labels {gaussian[accuracy]} of the new", f"accuracy of {linear[accuracy]}")
    says(f"lowers the RBF kernel's accuracy to {read(panel, shift=1)[accuracy]}")
    assert [shown["label of the best match"] for shown in (gaussian, linear)] == ["7", "1"]
    X, y = load_digits(return_X_y=True)
    stored, new = X[:1000] / 16, X[1000:] / 16
    says(f"the other {len(new)} are new")
    best = rbf_kernel(new, stored, gamma=0.2).argmax(axis=1)
    assert f"{np.mean(y[best] == y[1000:]):.2f}" == gaussian[accuracy]
    ink = stored.sum(axis=1)
    assert ink[(new @ stored.T).argmax(axis=1)].mean() > np.quantile(ink, 0.9)
    assert np.mean(y[cosine_similarity(new, stored).argmax(axis=1)] == y[1000:]) > 0.95  # a cure


@pytest.mark.thorough
def test_the_perceptron(says, read):
    panel = panels.perceptron()
    for d, r in [(1, 1), (2, 1), (2, 0), (3, 0), (3, 1)]:
        shown = read(panel, d=d, r=r)
        features = comb(2 + d, d) if r else d + 1
        says(f"| {d} | {r} | {features} | {shown['first clean epoch']} |")
        assert shown["non-zero eigenvalues"] == f"{features} of 200"
    read(panel, r=2)
    assert "outside the picture" in panel.readout.note
    shown = read(panel, kernel="tanh")
    says(f"the training accuracy is {shown['training accuracy']}")
    assert dict(panel.readout.typeset)["smallest eigenvalue"].startswith("−")
    G = np.tanh(xor.X @ xor.X.T + 1)
    counts = [0 * xor.t, *(alpha for alpha, _ in islice(kernel_perceptron_epochs(G, xor.t), 40))]
    assert all(v @ G @ v < 0 for v in np.diff(counts, axis=0) * xor.t)
    assert read(panel, d=4, r=0)["non-zero eigenvalues"] == f"{exercises.rank.answer} of 200"


def test_the_perceptron_by_hand(says):
    X, t, new = np.array([[2, 1], [0, 1]]), np.array([1, -1]), np.array([3, 1])
    says(*(f"$x^{{({i + 1})}} = ({a}, {b})$" for i, (a, b) in enumerate(X)))
    w, b, alpha = np.zeros(2, int), 0, np.zeros(2, int)
    for i in (0, 1, 0, 1):
        z = w @ X[i] + b
        mistake = t[i] * z <= 0
        if mistake:
            w, b = w + t[i] * X[i], b + t[i]
            alpha[i] += 1
        row = f"| {i + 1} | {z} | {'yes' if mistake else 'no'} | ({w[0]}, {w[1]}) | {b} |"
        says(row.replace("-", "−"))
    assert np.all(t * (X @ w + b) > 0) and np.array_equal((alpha * t) @ X, w)
    first, second = X @ new
    says(rf"{alpha[0]} \cdot ({first} + 1) - {alpha[1]} \cdot ({second} + 1) = {w @ new + b}$")
    assert (alpha * t) @ (X @ new + 1) == w @ new + b


def test_degree_two_learns_xor(says):
    model = c3.KernelPerceptron("poly", 1, 2, 1, 40).fit(xor.X, xor.y)
    says(f"Yes: epoch {len(model.updates_)} is clean", f"epoch {len(model.updates_)} was clean")
    assert model.score(xor.X, xor.y) == 1
    assert abs(np.sign(xor.X.prod(axis=1)) @ xor.t) == len(xor.t)


def test_ridge_by_hand(says, formula):
    x, y, w = np.array([1, 2]), np.array([0, 3]), symbols("w")
    cost = formula(r"\tfrac12 w^2 + \tfrac12(3 - 2w)^2 + \tfrac12 w^2")
    assert is_zero(cost - (sum((y - w * x) ** 2) + w**2) / 2)
    assert is_zero(cost.diff(w) - formula("6w - 6"))
    assert is_zero(cost.diff(w) - formula("w - 2(3 - 2w) + w"))
    system = np.outer(x, x) + np.eye(2, dtype=int)
    says(*(f"${first}a_1 + {second}a_2 = {target}$" for (first, second), target in zip(system, y)))
    a = np.linalg.solve(system, y)
    says(f"$a = ({a[0]:.0f}, {a[1]:.0f})$", f"zero at $w = {a @ x:.0f}$")
    assert a == pytest.approx(y - (a @ x) * x)
    says(*(f"{q / (q + 1):g} for $q = {q}$" for q in (9, 0.25)))


def test_two_points_that_no_features_fit(says):
    G, v = np.array([[1, 2], [2, 1]]), np.array([1, -1])
    says(f"G_{{11}} - 2G_{{12}} + G_{{22}} = {v @ G @ v}$")
    says("the eigenvalues ${:.0f}$ and {:.0f}".format(*np.linalg.eigvalsh(G)))
    assert np.linalg.eigvalsh(np.tanh(np.outer([1, 2], [1, 2]))).prod() < 0


def test_the_distance_to_a_centroid_by_hand(says, holds):
    cluster, x = np.array([1, 3]), 5
    shown = holds(r"25 - 2 \cdot (5 + 15)/2 + (1 + 3 + 3 + 9)/4 = 9")
    assert float(shown) == (x - cluster.mean()) ** 2
    terms = x * x, 2 * np.mean(x * cluster), np.outer(cluster, cluster).mean()
    says("the three terms were {:g}, {:g} and {:g}".format(*terms))


def test_an_odd_degree_fails_and_an_even_one_does_not(says):
    says("z(x) + z(-x) = 2b")
    cubic = c3.KernelPerceptron("poly", 1, 3, 0, 40).fit(xor.X, xor.y)
    sums = cubic.decision_function(xor.X) + cubic.decision_function(-xor.X)
    assert sums == pytest.approx(2 * cubic.intercept_[0], abs=1e-6)
    assert c3.KernelPerceptron("poly", 1, 4, 0, 40).fit(xor.X, xor.y).updates_[-1] == 0


def test_offsets_and_defaults():
    assert (SVC().degree, SVC().coef0, SVC().gamma) == (3, 0, "scale")
    assert (KernelRidge().coef0, KernelRidge().gamma) == (1, None)
    assert polynomial_kernel(xor.X) == pytest.approx((xor.X @ xor.X.T / 2 + 1) ** 3)
    assert comb(10 + 2, 2) == 66 and "66" in exercises.quiz.markdown


def test_ridge(says, read):
    panel, train, truth = panels.ridge(), "RMSE on the examples", "RMSE against sin 2x"
    start, end = read(panel), read(panel, gamma=30, lam=0.001)
    says(f"falls from {start[train]} to {end[train]}", f"rises from {start[truth]} to {end[truth]}")
    counts = [shown["eigenvalues above λ"].split()[0] for shown in (start, end)]
    says("{} as the panel opens, and {} at".format(*counts))
    *dots, level = panel.canvas.scene[1].lines
    sizes = np.concatenate([line.get_ydata() for line in dots])
    assert (len(sizes), level.get_ydata()[0], np.sum(sizes > 0.001)) == (60, 0.001, int(counts[1]))
    says(f"an RMSE of {float(read(panel, kernel='linear')[truth]):.2f}")
    broken = read(panel, kernel="tanh", lam=10)
    smallest = dict(panel.readout.typeset)["smallest eigenvalue"]
    says(f"RMSE rises to {float(broken[truth]):.2f}", f"eigenvalue of {smallest}")


def test_a_flexible_fit_chases_a_dragged_point():
    x, y = panels.noisy_wave().X.T
    followed = []
    for gamma, lam in [(1, 0.1), (30, 0.001)]:
        G = rbf_kernel(x[:, None], gamma=gamma)
        followed.append(np.median(np.linalg.solve(G + lam * np.eye(len(y)), G).diagonal()))
    assert followed[0] < 0.5 < followed[1]


def test_the_dual_coefficients_zero_the_gradient():
    X, y, lam = sp.Matrix([[1, 2], [0, -1], [3, 1]]), sp.Matrix(sp.symbols("y:3")), sp.Symbol("l")
    w = sp.Matrix(sp.symbols("w:2"))
    residual = y - X * w
    gradient = (residual.dot(residual) / 2 + lam * w.dot(w) / 2).diff(w)
    assert sp.expand(gradient - (-X.T * residual + lam * w)) == sp.zeros(2, 1)
    a = (X * X.T + sp.eye(3) / 7).inv() * y
    at_solution = gradient.subs({lam: sp.Rational(1, 7), **dict(zip(w, X.T * a))})
    assert sp.expand(at_solution) == sp.zeros(2, 1)


def test_ridge_shrinks_each_eigenvector(formula):
    G = rbf_kernel(xor.X[:8], gamma=1)
    values, vectors = np.linalg.eigh(G)
    for q, v in zip(values, vectors.T):
        factor = float(formula(r"\frac{q}{q + \lambda}", q=q, lam=0.3))
        assert G @ np.linalg.solve(G + 0.3 * np.eye(8), v) == pytest.approx(factor * v)


@pytest.fixture(scope="module")
def clusters():
    return panels.clusters()


@pytest.mark.thorough
def test_clusters(says, read, clusters):
    panel, columns = clusters, ("adjusted Rand", "best cost found", "cost of the rings")
    opening = read(panel)
    says(
        f"these clusters cost {opening[columns[1]]}, and the rings would cost {opening[columns[2]]}"
    )
    costs = panel.canvas.scene[1].lines[-1].get_ydata()
    assert len(costs) == 50 and max(costs) < 1
    rows = {"linear": {"kernel": "linear"}}
    rows |= {rf"RBF, $\gamma = {gamma}$": {"gamma": gamma} for gamma in (1, 3.98, 10)}
    for name, values in rows.items():
        shown = read(panel, **values)
        says(f"| {name} | {' | '.join(shown[column] for column in columns)} |")
    says(f"only {read(panel, gamma=3.98)['restarts at best']} restarts")
    found = [(gamma, 50, 1) for gamma in panel.controls["gamma"].stops() if 3 < gamma < 6]
    says(f"from {found[0][0]} to {found[-1][0]}")
    for gamma, restarts, works in [(2.82, 50, 0), (6.31, 50, 0), (3.98, 1, 0), *found]:
        panel.set(gamma=gamma, restarts=restarts)
        assert (panel.readout.numbers["adjusted Rand"] == "1.00") == works


def test_a_large_gamma_splits_the_inner_ring():
    rings = c3.datasets.rings()
    model = c3.KernelKMeans(2, "rbf", gamma=10, n_init=50, random_state=0).fit(rings.X)
    assert np.bincount(model.labels_[rings.y == 1], minlength=2).min() > 25


def test_the_solutions():
    for X, y, new, gamma, lam in exercises.kernel_ridge.cases():
        theirs = KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(X, y).predict(new)
        assert exercises.kernel_ridge.answer(X, y, new, gamma, lam) == pytest.approx(theirs)
    x, u = xor.X[:2]
    cosine = (x / np.linalg.norm(x)) @ (u / np.linalg.norm(u))
    assert exercises.unit_length.answer(x @ u, x @ x, u @ u) == pytest.approx(cosine)


@pytest.mark.parametrize(
    "attempt, status",
    [
        *[
            (points, "right")
            for points in ([3, 10], (-8, -2), np.array([[1], [50]]), "3, 10", [100, 200], [20, 21])
        ],
        *[
            (points, "wrong")
            for points in (
                [-5, 5],
                [7, 7],
                [1, np.nan],
                [1],
                "two",
                ["a", "b"],
                [2, 1],
                [-100, 100],
                [100, 100],
                [1, 2, 3],
                [1e200, 1],
            )
        ],
    ],
)
def test_any_counterexample_is_accepted(attempt, status):
    assert exercises.counterexample.check(attempt).status == status


@pytest.mark.parametrize("form", ["{} {}", "[{}], [{}]", "{} and {}", "(({},), {})", "{{{}, {}}}"])
def test_two_points_may_be_grouped_in_any_way(form):
    check = exercises.counterexample.check
    assert check(form.format(3, 10)).status == check(([3], 10)).status == "right"
    assert check(form.format(2, 1)).remark == check([1, 2]).remark


@pytest.mark.parametrize("attempt", [3, [1, 2, 3], "two", ["a", "b"], [1, np.inf], np.eye(2)])
def test_a_wrong_form_of_two_points_is_called_that(attempt):
    feedback = exercises.counterexample.check(attempt)
    assert feedback.status == "wrong" and "The form is wrong" in feedback.remark


def test_the_first_pair_is_no_counterexample_here():
    assert np.linalg.eigvalsh(np.tanh(np.outer([1, 2], [1, 2]) / 10 + 1)).min() > 0


@pytest.mark.thorough
def test_the_judge_of_two_points_agrees_with_exact_arithmetic():
    close = [(a, a + gap) for a in (0.5, 2, 3, 5, 9.4, 11.83, 30) for gap in (0, 1e-5, 0.01)]
    for a, b in np.random.RandomState(0).randint(-40, 41, (150, 2)).tolist() + close:
        with mpmath.workdps(400):
            first, pair, second = (
                mpmath.tanh(mpmath.mpf(u) * v / 10 + 1) for u, v in [(a, a), (a, b), (b, b)]
            )
            negative = pair * pair > first * second
        assert (exercises.counterexample.check([a, b]).status == "right") == negative, (a, b)
    assert exercises.counterexample.check({3, 10}).status == "right"


@pytest.mark.thorough
def test_a_draft_of_the_clusters_uses_every_restart(clusters):
    panel = clusters
    panel.reset()
    panel.change({"gamma": 3.98}, draft=True)
    draft = panel.readout
    panel.set()
    assert draft == panel.readout and draft.numbers["restarts at best"].endswith("of 50")


def test_the_rules_for_new_kernels_name_the_features():
    random = np.random.RandomState(0)
    F, H = random.randn(6, 2), random.randn(6, 3)  # two lists of features, for six points
    first, second = F @ F.T, H @ H.T
    for G, features in [
        (3 * first, np.sqrt(3) * F),
        (first + second, np.hstack([F, H])),
        (first * second, (F[:, :, None] * H[:, None]).reshape(6, -1)),
    ]:
        assert pytest.approx(G) == features @ features.T


def mirrored(A, B):
    return rbf_kernel(A, B, gamma=1) + rbf_kernel(A, -B, gamma=1)


def test_the_mirrored_kernel(says, capsys):
    says("`rbf_kernel(A, B, gamma=1) + rbf_kernel(A, -B, gamma=1)`")
    plain, both = panels.your_kernel(), panels.your_kernel(mirrored)
    before, after = (panel.readout.numbers["test, lower half"] for panel in (plain, both))
    says(f"goes from {before} to {after}")
    assert both.readout.note == "" and both.readout.numbers["smallest eigenvalue"] == "0"
    exec(both.script(), {})
    assert f"test, lower half: {after}" in capsys.readouterr().out
    alone = panels.your_kernel(lambda A, B: rbf_kernel(A, -B, gamma=1))
    says(f"its smallest eigenvalue is {dict(alone.readout.typeset)['smallest eigenvalue']}")
    assert "not a valid kernel" in alone.readout.note
    X = xor.X[:20]
    multiplied_out = sum(rbf_kernel(s * X, t * X, gamma=1) for s in (1, -1) for t in (1, -1)) / 2
    assert multiplied_out == pytest.approx(mirrored(X, X))


def endless(*_):
    while True:
        pass


@pytest.mark.thorough
@pytest.mark.parametrize(
    "function, words",
    [
        (lambda A, B: ..., "not written yet"),
        (lambda A, B: A @ B, "ValueError"),
        (lambda A, B: B @ A.T, "shape"),
        (lambda A, B: np.log(A @ B.T), "NaN"),
        (lambda A, B: rbf_kernel(A, B + 1), "must equal"),
        (endless, "never end"),
    ],
)
def test_a_broken_kernel_gets_a_message(function, words, monkeypatch):
    monkeypatch.setattr(attempt, "SECONDS", 0.3 if function is endless else 20)
    panel = panels.your_kernel(function)
    assert words in panel.message and not panel.failed


def by_inverse(X, y, X_new, gamma, lam):
    inverse = np.linalg.inv(rbf_kernel(X, gamma=gamma) + lam * np.identity(len(y)))
    return list(y @ inverse @ rbf_kernel(X, X_new, gamma=gamma))


def first_features(count):
    return lambda X, y, new, *rest: by_inverse(X[:, :count], y, new[:, :count], *rest)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        *[("rank", answer, "Right") for answer in ("5", 5.0, "Five", "5 of 200", np.int64(5))],
        *[("rank", answer, "Not yet") for answer in (5.4, 6, "fifteen", True)],
        ("unit_length", lambda pair, a, b: pair * a**-0.5 * b**-0.5, "Right"),
        ("unit_length", lambda pair, a, b: (pair**2 / a / b) ** 0.5, "Not yet"),
        ("unit_length", lambda pair, a, b: pair / max(a, b), "Not yet"),
        ("kernel_ridge", by_inverse, "Right"),
        ("kernel_ridge", first_features(2), "first two features"),
        ("kernel_ridge", first_features(4), "Not yet"),
        (
            "kernel_ridge",
            lambda X, y, *rest: by_inverse(X, y - y.mean(), *rest) + y.mean(),
            "Not yet",
        ),
        ("kernel_ridge", lambda X, *rest: np.array(by_inverse(X, *rest), X.dtype), "Not yet"),
        ("kernel_ridge", lambda *case: by_inverse(*case[:4], 1 / case[4]), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))
