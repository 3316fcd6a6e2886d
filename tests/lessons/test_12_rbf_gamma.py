import math

import numpy as np
import pytest
import sympy as sp
from sklearn import svm
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.algorithms.fast.sums import rbf_sums_on_grid
from chapter3lib.exercises import rbf_gamma as exercises
from chapter3lib.live import attempt
from chapter3lib.panels import rbf_gamma as panels
from chapter3lib.plotting.grid import centres, on_grid

xor, iris = c3.datasets.xor(), c3.datasets.iris()


@pytest.fixture(scope="module")
def bumps():
    return panels.summed_bumps()


@pytest.fixture(scope="module")
def reach():
    return panels.reach()


def test_similarity(says, read):
    panel = panels.similarity()
    says(f"the example is {read(panel)['similarity K']}")
    assert float(read(panel, gamma=2)["similarity K"]) < 0.368
    half = exercises.half_distance.answer
    assert read(panel, gamma=4 * np.log(2), x=(0.5, 0))["similarity K"] == "0.500"
    says(f"from {half(1):.3g} to {half(100):.3g}")
    assert half(1) / half(100) == pytest.approx(10)
    for gamma, radius in [(1, "0.833."), (100, "0.0833."), (0.01, "outside the picture.")]:
        read(panel, gamma=gamma)
        assert panel.readout.note.endswith(radius)


def test_the_far_corners_take_the_class_of_b():
    model = c3.SVC(gamma=1, C=1).fit(xor.X, xor.y)
    corners = model.decision_function([[3, 3], [-3, -3], [3, -3], [-3, 3]])
    assert model.intercept_ > 0 and corners.min() > 0
    assert corners[:2] == pytest.approx(model.intercept_[0], abs=0.03)


def test_notes_explain_a_picture_that_says_little(read, bumps, reach):
    bumps.reset()
    reach.reset()
    assert "a larger C changes nothing" in bumps.readout.note and reach.readout.note == ""
    assert read(bumps) == read(bumps, C=100)
    read(bumps, gamma=0.01)
    assert "off the scale: 8" in bumps.readout.note and "larger C" not in bumps.readout.note
    read(reach, gamma=0.001)
    assert "outside the picture" in reach.readout.note


@pytest.mark.thorough
def test_spikes_outgrow_a_bound_of_one_but_only_just(says):
    at_one, at_ten, huge = (
        c3.SVC(gamma=1000, C=C, tol=1e-6).fit(xor.X, xor.y).dual_coef_[0] for C in (1, 10, 1e4)
    )
    says(f"there are {len(at_one)} support vectors. For {np.sum(abs(at_one) == 1)} of them")
    says(f"grows only to {abs(at_ten).max():.2f}")
    assert huge == pytest.approx(at_ten, abs=1e-5)
    scores = panels.cv_scores("XOR")[:, -1]
    says(f"only from {scores[2]:.3f} to {scores[3]:.3f}")
    assert len(set(scores[3:])) == 1


def test_few_support_vectors_prove_nothing(says):
    moons = c3.datasets.moons()
    over, good = (
        c3.SVC(gamma=g, C=C, tol=1e-6).fit(moons.X, moons.y) for g, C in [(10, 1e4), (1, 1)]
    )
    poor, better = (model.score(moons.X_test, moons.y_test) for model in (over, good))
    says(f"(test accuracy {poor:.3f}) with only {len(over.support_)}")
    says(f"scores {better:.3f} with {len(good.support_)}")
    assert over.score(moons.X, moons.y) > 0.99
    for gamma in (0.001, 1000):
        assert len(c3.SVC(gamma=gamma).fit(xor.X, xor.y).support_) >= 195


def test_the_nearest_spike_is_usually_the_largest_and_still_loses_to_b():
    model = c3.SVC(gamma=1000).fit(xor.X, xor.y)
    exponents = -1000 * ((xor.X_test[:, None] - model.support_vectors_) ** 2).sum(axis=2)
    sizes = exponents + np.log(abs(model.dual_coef_[0]))
    assert np.mean(sizes.argmax(axis=1) == exponents.argmax(axis=1)) > 0.95
    assert np.mean(sizes.max(axis=1) < np.log(model.intercept_[0] / 10)) > 0.5


@pytest.mark.thorough
def test_standardizing_can_harm_pixels():
    X, y = load_digits(return_X_y=True)
    models = svm.SVC(), make_pipeline(StandardScaler(), svm.SVC())
    raw, scaled = (cross_val_score(m, X, y, cv=c3.datasets.folds()).mean() for m in models)
    assert scaled < raw - 0.005


def test_the_gamma_terms_are_linear_and_the_next_ones_bend():
    x, u = sp.Matrix(sp.symbols("x:2")), [sp.Matrix(sp.symbols(f"u{i}_:2")) for i in range(3)]
    first, second = sp.symbols("a b")
    heights = first, second, -first - second
    for power, degree in [(1, 1), (2, 3)]:
        terms = sum(h * (x - v).dot(x - v) ** power for h, v in zip(heights, u))
        assert sp.Poly(terms, *x).total_degree() == degree


def test_a_wide_bump_is_almost_flat(says):
    says(r"K = 1 - \gamma u + \tfrac12\gamma^2 u^2 - \dots")
    gamma, u = sp.symbols("gamma u")
    series = sp.exp(-gamma * u).series(gamma, 0, 3).removeO()
    assert series == 1 - gamma * u + gamma**2 * u**2 / 2


def test_between_the_spikes_the_score_is_b(read, bumps):
    assert read(bumps, gamma=100)["training accuracy"] == "1.00"
    points = bumps.values["points"]
    model = c3.SVC(gamma=100, C=10).fit(points.X, points.y)
    assert model.intercept_ < 0
    assert model.decision_function([[-0.6], [0], [0.6]]) == pytest.approx(
        model.intercept_[0], abs=1e-3
    )
    heights = [
        abs(c3.SVC(gamma=0.5, C=C).fit(points.X, points.y).dual_coef_).max() for C in (10, 0.1)
    ]
    assert heights[0] > 1 and heights[1] == 0.1
    low = c3.SVC(gamma=0.5, C=0.1).fit(points.X, points.y)
    assert low.decision_function(np.linspace(-5, 5, 200)[:, None]).max() < 0


@pytest.mark.thorough
def test_the_infinite_features():
    x, u, gamma = sp.symbols("x u gamma", positive=True)

    def phi(d, x):
        return sp.sqrt((2 * gamma) ** d / sp.factorial(d)) * x**d * sp.exp(-gamma * x**2)

    d = sp.Symbol("d", integer=True, nonnegative=True)
    series = sp.Sum(sp.simplify(phi(d, x) * phi(d, u)), (d, 0, sp.oo)).doit()
    assert sp.simplify(series / sp.exp(-gamma * (x - u) ** 2)) == 1


def test_too_wide_too_narrow(says, reach):
    reach.reset()
    for gamma in (0.01, 1, 100, 1000):
        reach.set(gamma=gamma)
        shown = reach.readout.numbers
        count = shown["support vectors"].split()[0]
        says(f"| {gamma} | {shown['training accuracy']} | {shown['test accuracy']} |")
        if gamma != 100:
            says(rf"{count} at $\gamma = {gamma}$")
    flowers = iris.X, iris.y, iris.X_test, iris.y_test
    for gamma in (0.1, 100):
        _, numbers = panels.fit_rbf(*flowers, gamma=gamma, C=1)
        says(rf"{numbers['test accuracy']:.3f} at $\gamma = {gamma}$")
    _, numbers = panels.fit_rbf(*flowers, gamma=1000, C=1)
    says(f"stops at {numbers['training accuracy']:.3f}")
    twins = (iris.X[iris.y == 1][:, None] == iris.X[iris.y == 2]).all(axis=2)
    assert twins.any(axis=1).sum() == 1


@pytest.mark.parametrize("data", [xor, iris])
def test_the_grid_shortcut_gives_the_models_scores(data):
    pair, view = data.y >= data.y.max() - 1, (-3, 2, -1, 3)
    model = c3.SVC(gamma=3).fit(data.X[pair], data.y[pair])
    ((heights, b),) = model.machines()
    fast = rbf_sums_on_grid(*centres(view, 20), model.support_vectors_, heights, 3) + b
    assert fast == pytest.approx(on_grid(model.decision_function, view, 20))


@pytest.mark.thorough
def test_small_gamma_is_rescued_by_C_and_large_gamma_is_not(says, read):
    panel = panels.tuning()
    for whole, hidden in [(False, 42), (True, 0)]:
        panel.set(whole=whole)
        assert [text.get_text() for text in panel.canvas.scene[1].texts].count("?") == hidden
    before, after = (read(panel, C=C)["test accuracy"] for C in (1, 1e4))
    says(f"The test accuracy goes from {before} to {after}")
    assert float(read(panel, gamma=1000, C=1e4)["test accuracy"]) < 0.62
    scores = panels.cv_scores("XOR")
    says(f"for {scores.size} pairs", f"one point is worth {1 / len(xor.y)}")
    says(f"CV accuracy from {scores[2, 1]:.3f} to {scores[6, 1]:.3f}")
    for column in (1, 2, 3):
        C = panels.CS[(scores[:, column] > 0.9).argmax()]
        says(rf"at $C = {C:g}$ for $\gamma = {panels.GAMMAS[column]:g}$")
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    says(
        rf"$\gamma = {panels.GAMMAS[column]:g}$, $C = {panels.CS[row]:g}$, with {scores.max():.3f}"
    )
    assert np.sum(scores >= scores.max() - 0.0101) >= 3


def test_exercises_hold_for_real_models():
    model = svm.SVC(gamma=2).fit(xor.X, xor.y)
    parts = model.support_vectors_, model.dual_coef_[0], model.intercept_[0], 2
    z = model.decision_function(xor.X)
    assert exercises.rbf_score.answer(xor.X, *parts) == pytest.approx(z)
    in_mm = svm.SVC(gamma=exercises.new_units.answer).fit(10 * xor.X, xor.y)
    assert in_mm.decision_function(10 * xor.X) == pytest.approx(z, abs=1e-3)


def test_the_web_edition_can_reach_the_best_pair(cells):
    (named,) = [cell.metadata.named for cell in cells if cell.source == "panels.tuning()"]
    assert 0.1 in named["gamma"] and 1000 in named["C"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "values", [{"gamma": 0.001, "C": 1e4}, {"gamma": 0.01}, {"data": "Iris", "gamma": 10}]
)
def test_the_line_of_code_gives_the_numbers(values, read, reach):
    shown = read(reach, **values)
    data = iris if "data" in values else xor
    model = eval(reach.readout.code, {"SVC": svm.SVC, "c3": c3, "X": data.X, "y": data.y})
    assert shown["test accuracy"] == f"{model.score(data.X_test, data.y_test):.3f}"
    assert shown["support vectors"].startswith(f"{len(model.support_)} of")


def test_the_learners_score_is_drawn(says, read):
    panel = panels.your_score(exercises.rbf_score.answer)
    for values in ({}, {"gamma": 100, "C": 0.01}, {"gamma": 0.01, "C": 100}):
        assert read(panel, **values)["largest difference"] == "0"
    slip = panels.your_score(lambda X, V, h, b, gamma: np.exp(-gamma * abs(X - V.T)) @ h + b)
    says(f"the training accuracy is still {slip.readout.numbers['your training accuracy']}")
    ghost, yours = (line.get_ydata() for line in slip.canvas.scene.lines[-2:])
    assert abs(yours - ghost).max() > 0.9
    assert abs(np.diff(yours, 2)).max() > 10 * abs(np.diff(ghost, 2)).max()  # corners


def endless(*_):
    while True:
        pass


@pytest.mark.thorough
@pytest.mark.parametrize(
    "function, words",
    [
        (lambda *_: ..., "not written yet"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda X, *_: X, "shape"),
        (lambda X, *_: X[:, 0] * np.nan, "NaN"),
        (endless, "never end"),
    ],
)
def test_a_broken_score_gets_a_message_and_leaves_the_ghost(function, words, monkeypatch):
    monkeypatch.setattr(attempt, "SECONDS", 0.3 if function is endless else 20)
    panel = panels.your_score(function)
    assert words in panel.message and not panel.failed
    assert panel.canvas.scene.lines[-1].get_alpha() < 1


def by_loops(X, vectors, heights, b, gamma):
    pairs = list(zip(heights, vectors))
    return [b + sum(h * math.exp(-gamma * math.dist(x, v) ** 2) for h, v in pairs) for x in X]


def first_features(count):
    return lambda X, V, h, b, gamma: by_loops(X[:, :count], V[:, :count], h, b, gamma)


def into_whole_numbers(X, *parts):
    return np.array(by_loops(X, *parts), dtype=X.dtype)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        *[
            ("new_units", answer, "Right")
            for answer in ("1/50", "0,02", 2 / 10**2, np.array([0.02]))
        ],
        *[("new_units", answer, "Not yet") for answer in (0.021, 0.002, 0, "2/10")],
        ("half_distance", lambda gamma: (0.693 / gamma) ** 0.5, "Right"),
        ("half_distance", lambda gamma: 0.833 / math.sqrt(gamma), "Right"),
        ("half_distance", lambda gamma: math.sqrt(-math.log(0.5) / gamma), "Right"),
        ("half_distance", lambda gamma: (0.7 / gamma) ** 0.5, "Not yet"),
        ("half_distance", lambda gamma: (np.log2(2) / gamma) ** 0.5, "Not yet"),
        ("half_distance", lambda gamma: 0.8326, "Not yet"),
        ("rbf_score", by_loops, "Right"),
        ("rbf_score", lambda X, V, h, b, gamma: h @ rbf_kernel(V, X, gamma=gamma) + b, "Right"),
        ("rbf_score", first_features(2), "first two features"),
        ("rbf_score", first_features(5), "Not yet"),
        ("rbf_score", into_whole_numbers, "Not yet"),
        ("rbf_score", lambda X, V, h, b, gamma: rbf_kernel(X, V) @ h + b, "Not yet"),
        ("rbf_score", lambda X, V, h, b, gamma: by_loops(X, V, h, abs(b), gamma), "Not yet"),
        ("rbf_score", lambda X, V, h, b, gamma: by_loops(X, V, np.sign(h), b, gamma), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))


def test_a_straight_boundary_needs_only_ten_times_the_C(says):
    says("So on XOR, a tenth of the", "Then ten times the $C$ is enough")
    hard = c3.datasets.hard_pair()
    wide, wider = (
        svm.SVC(gamma=gamma, C=C, tol=1e-6).fit(hard.X, hard.y).decision_function(hard.X)
        for gamma, C in [(1e-3, 1e3), (1e-4, 1e4)]
    )
    assert wider == pytest.approx(wide, abs=0.05)


def test_it_is_a_features_spread_that_counts_not_its_size(says):
    says("A feature whose values spread widely counts for more")
    X = c3.datasets.xor().X
    G = rbf_kernel(X, gamma=1)
    assert np.allclose(rbf_kernel(X + [0, 1000], gamma=1), G)
    assert not np.allclose(rbf_kernel(X * [1, 1000], gamma=1), G)


def test_the_suggested_edit(edited, read, says):
    panel = panels.reach(edited('kernel="rbf"', 'kernel="linear"'))
    low, high = (read(panel, gamma=gamma)["test accuracy"] for gamma in (0.01, 100))
    assert low == high and "kernel='linear'" in panel.readout.code
    says(f"the test accuracy falls to {low},")


@pytest.mark.thorough
def test_a_scaler_or_a_slip_in_the_function(edited):
    scaled = edited(
        "svm.fit(X, y)",
        "chain(Scaler(), svm).fit(X, y)",
        chain=make_pipeline,
        Scaler=StandardScaler,
    )
    panel = panels.reach(scaled)
    panel.set(data="Iris")
    assert not panel.message and panel.readout.code.startswith("make_pipeline(StandardScaler()")
    panel = panels.reach(edited("svm.support_", "svm.suport_"))
    assert panel.image and panel.message.startswith("fit_rbf stopped with AttributeError")


def test_the_table_of_similarities(says):
    distances = np.array([0, 0.5, 1, 1.5, 2])
    K = rbf_kernel(distances[:, None], [[0]], gamma=1)[:, 0]
    for name, row, form in [
        ("distance", distances, "g"),
        ("its square", distances**2, "g"),
        ("similarity", K, ".2f"),
    ]:
        says(f"| {name} | " + " | ".join(format(value, form) for value in row) + " |")
    at_bandwidth = rbf_kernel([[0]], [[3]], gamma=1 / (2 * 3**2)).item()
    says(f"$e^{{-1/2}}$, about {at_bandwidth:.1f}", rf"${0.3**2:g} + {10**2}$")


def test_two_points_by_hand(says):
    near, far = rbf_kernel([[0.5]], [[0], [2]], gamma=1)[0]
    says(
        f"| 0 | +1 | 0.5 | {near:.2f} | {near:.2f} |", f"| 2 | −1 | 1.5 | {far:.2f} | −{far:.2f} |"
    )
    for library in (c3, svm):
        model = library.SVC(kernel="rbf", gamma=1, C=1).fit([[0], [2]], [1, -1])
        assert np.r_[abs(model.dual_coef_[0]), model.intercept_] == pytest.approx([1, 1, 0])
        says(f"$z = {model.decision_function([[0.5]])[0]:.2f}$")


def test_the_mistakes_on_digits(says):
    pixels, digit = load_digits(return_X_y=True)
    keep = (digit == 3) | (digit == 8)
    X, y = pixels[keep] / 16, digit[keep]
    good, poor = (svm.SVC(gamma=gamma).fit(X[::2], y[::2]) for gamma in (0.1, 2))
    assert good.score(X[::2], y[::2]) == poor.score(X[::2], y[::2]) == 1
    few, many = (model.predict(X[1::2]) != y[1::2] for model in (good, poor))
    says(f"makes {few.sum()} mistake on", f"makes {many.sum()}.", f"All {many.sum()} are 8s")
    assert set(y[1::2][many]) == {8} and poor.intercept_ < 0 and not np.any(few & many)
    assert poor.decision_function(X[1::2][many]) == pytest.approx(poor.intercept_[0], abs=0.09)
    assert rbf_kernel(X[1::2][many], X[::2], gamma=2).max() < 0.1
