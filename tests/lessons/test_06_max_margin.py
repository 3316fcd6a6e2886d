import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import sympy as sp
from scipy.stats import norm
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.algorithms.perceptron import perceptron_epochs
from chapter3lib.exercises import max_margin as exercises
from chapter3lib.panels import max_margin as panels
from chapter3lib.panels.max_margin.panels import INSEPARABLE
from tests.formulas import is_zero, parse, symbols
from tests.panels.test_scripts import check_script

easy = c3.datasets.easy_pair()
margin = exercises.geometric_margin.answer
w1, w2, x1, x2, p2, q2, b, d = symbols("w_1 w_2 x_1 x_2 p_2 q_2 b d")
LENGTH, SCORE = sp.sqrt(w1**2 + w2**2), w1 * x1 + w2 * x2 + b
# p and q stand for x₊ and x₋: any two points that score +1 and −1.
MEANINGS = {"N": LENGTH, "z": SCORE, "p_1": (1 - b - w2 * p2) / w1, "q_1": (-1 - b - w2 * q2) / w1}


def fit(X, y):
    return c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X, y)


def line(model):
    return model.coef_[0], model.intercept_[0]


def in_two_dimensions(latex):
    """Parse LaTeX with each dot product written out in components."""

    def dot(match):
        terms = (f"w_{j} " + re.sub(r"\b([wxpq])\b", rf"\1_{j}", match[1]) for j in (1, 2))
        return f"({' + '.join(terms)})"

    text = latex.replace(r"\lVert w\rVert", " N ").replace("x_+", "p").replace("x_-", "q")
    text = text.replace(r"\mathrm{dist}", " d ")
    return parse(re.sub(r"w \\cdot (\\left\(.*?\\right\)|\w)", dot, text), **MEANINGS)


@pytest.fixture(scope="module")
def opened():
    """`opened("prune")` is that panel, in its opening state. Each is made only once."""
    made = cache(lambda name: getattr(panels, name)())

    def opened(name):
        made(name).reset()
        return made(name)

    return opened


@pytest.fixture
def chain(cells):
    """The displayed formula of a numbered step, split at its equals signs."""
    text = " ".join(cell.source for cell in cells)
    return lambda n: re.search(rf"\*\*Step {n}\..*?\$\$(.*?)\.\$\$", text, re.S)[1].split(" = ")


def common_value(sides):
    first, *others = map(in_two_dimensions, sides)
    assert others and all(is_zero(first - other) for other in others)
    return first


def test_the_distance_step_by_step(chain, says):
    says(r"\lVert w\rVert = \sqrt{w_1^2 + w_2^2}", r"w \cdot w = \lVert w\rVert^2")
    common_value([r"\lVert w\rVert", r"\sqrt{w_1^2 + w_2^2}"])
    common_value([r"w \cdot w", r"\lVert w\rVert^2"])
    score = common_value([rf"w \cdot \left({chain(1)[1]}\right) + b", *chain(2)])
    assert is_zero(score.subs(d, in_two_dimensions(chain(3)[1])))


def test_the_width_step_by_step(chain):
    plus, minus, width = (common_value(chain(n)[1:]) for n in (4, 5, 6))
    assert is_zero(plus - minus) and is_zero(plus + minus - width) and is_zero(width - 2 / LENGTH)
    slip = [r"w \cdot x_+ + b - w \cdot x_- + b", "2 + 2b"]
    right = r"w \cdot (x_+ - x_-)"
    assert all(latex in exercises.quiz.markdown for latex in (*slip, right))
    common_value(slip)
    common_value([r"w \cdot \left(x_+ - x_-\right)", "2"])


def test_placing_the_line_by_hand(says, read, opened):
    panel = opened("by_hand")
    assert read(panel)["on the wrong side"] == "0 of 66"
    shown = read(panel, angle=47, offset=-0.96, reveal=True)
    says(f"47° and an offset of −0.96 give {shown['your margin']}")
    says(f"The largest possible margin is {shown['best margin']}")
    assert shown["best angle, offset"] == "46.9°, -0.965"
    hill = panel.canvas.figure.axes[1].lines[-1].get_ydata()
    assert hill.argmax() == 47 and f"{hill.max():.3f}" == shown["best margin"]
    assert float(read(panel, offset=0)["your margin"]) < 0
    assert panel.readout.note == ""
    panel.set(offset=2)
    assert "outside the picture" in panel.readout.note


def test_scaling_moves_only_the_dashed_lines(says, read, opened):
    panel = opened("rescale")
    assert {0.5, 1, 2} <= set(panel.controls["scale"].stops())
    for scale in (0.25, 0.5, 0.93, 1, 2, 4):
        shown = read(panel, scale=scale)
        says(f"The margin stays at {shown['margin']}")
        assert (shown["1/‖w‖"] == shown["margin"]) == (scale == 1)
        assert (shown["t·z < 1"] == "0 of 66") == (scale >= 1)


def test_only_support_vectors_matter(says, read, opened):
    panel = opened("prune")
    full = read(panel)
    for deleted in (30, 64):
        assert read(panel, deleted=deleted) == full | {"flowers left": f"{66 - deleted}"}
    support = fit(easy.X, easy.y).support_
    says(f"all {66 - len(support)} other", f"at most {len(support)} errors in {len(easy.y)}")
    panel.reset()
    cloud = panel.values["points"]
    for i in support:
        shown = read(panel, points=cloud.removed(i))
        says(f"to {shown['margin']} without the {easy.class_names[easy.y[i]]}")


@pytest.mark.parametrize("name", panels.__all__)
def test_inseparable_points_are_explained(name, opened, capsys):
    panel = opened(name)
    cloud = panel.values["points"]
    panel.set(points=cloud.moved(39, (0.15, 0.22)))
    assert panel.readout.note == INSEPARABLE and panel.readout.code == ""
    check_script(panel, capsys)
    panel.set(points=replace(cloud, y=1 - cloud.y))
    assert "0.529" in panel.readout.numbers.values()


def test_the_suggested_edit(edited, read, says):
    old, new = "model = svm.fit", "model = c3.LogisticRegression().fit"
    panel = panels.prune(edited(old, new))
    full = panel.readout.numbers
    says(f"change `{old}` to `{new}`", f"The margin falls to {full['margin']}.")
    assert panel.readout.code == "c3.LogisticRegression().fit(X, y)"
    fewer = read(panel, deleted=1)
    assert fewer["w"] != full["w"] and fewer["b"] != full["b"]


@pytest.mark.thorough
def test_a_model_with_no_line_is_drawn_too():
    def fit_a_pipeline(X, y):
        model = make_pipeline(StandardScaler(), c3.SVC()).fit(X, y)
        return (model, np.arange(len(y))), {"accuracy": model.score(X, y)}

    panel = panels.prune(fit_a_pipeline)
    assert not panel.message and panel.readout.code.startswith("make_pipeline(StandardScaler()")


def test_against_the_perceptron(says):
    models = c3.Perceptron().fit(easy.X, easy.y), fit(easy.X, easy.y)
    narrow, wide = (margin(*line(model), easy.X, easy.t) for model in models)
    says(f"{wide:.3f}, is twice the perceptron's {narrow:.3f}", f"all {len(easy.y_test)} test")
    assert round(wide / narrow, 1) == 2
    assert all(model.score(easy.X_test, easy.y_test) == 1 for model in models)
    distances = [easy.t * (easy.X @ w + b) / np.linalg.norm(w) for w, b in map(line, models)]
    for noise, ratio, digits in ((0.3, 3, 0), (1, 1, 1)):
        theirs, ours = norm.cdf(-np.array(distances) / noise).mean(axis=1)
        assert round(theirs / ours, digits) == ratio


def test_the_exercises_answers():
    w, b = line(fit(easy.X, easy.y))
    assert line(fit(10 * easy.X, easy.y))[0] == pytest.approx(exercises.units.answer * w)
    assert np.append(*line(fit([[4, 3], [0, 1]], [1, 0]))) == pytest.approx(
        exercises.two_points.answer
    )
    length = np.linalg.norm(w)
    assert margin(7 * w, 7 * b, easy.X, easy.t) == pytest.approx(1 / length)
    assert margin(w, 0, easy.X, easy.t) < 0
    x = easy.X[0]
    walked = w @ (x + 0.7 * w / length) + b
    assert exercises.walk.answer(length, w @ x + b, walked, 0.7) == pytest.approx((walked, 0.7))


def test_the_dragged_flower_steers_the_line(read, opened):
    panel = opened("prune")
    before, cloud = read(panel), panel.values["points"]
    assert 39 in fit(easy.X, easy.y).support_ and easy.class_names[easy.y[39]] == "setosa"
    after = read(panel, points=cloud.moved(39, (-0.6, -0.9)))
    assert float(after["margin"]) < float(before["margin"])
    old, new = (np.arctan2(*eval(shown["w"])) for shown in (before, after))
    assert abs(np.degrees(new - old)) > 10


def test_stretching_one_feature_changes_the_predictions():
    spots, stretch = np.random.RandomState(0).uniform(-2, 2, (200, 2)), [10, 1]
    stretched = fit(easy.X * stretch, easy.y).predict(spots * stretch)
    assert np.any(stretched != fit(easy.X, easy.y).predict(spots))


def test_a_looser_constraint_on_negatives_loses_their_room_but_w_stays_long():
    A = -easy.t[:, None] * np.c_[easy.X, np.ones(66)]
    loose = c3.solve_qp(np.diag([1, 1, 0]), [0, 0, 0], A, -1.0 * (easy.t > 0)).x
    assert loose[:2] == pytest.approx(line(fit(easy.X, easy.y))[0] / 2, abs=1e-6)
    assert margin(loose[:2], loose[2], easy.X, easy.t) == pytest.approx(0, abs=1e-6)


def test_the_algebra_of_the_mistake_bound(says):
    theta, x, u = (sp.Matrix(symbols(f"{name}1:4")) for name in ("theta", "x", "u"))
    t, k, R, rho = symbols("t"), *sp.symbols("k R rho", positive=True)
    meanings = {
        r"u \cdot (\theta + t\tilde x)": u.dot(theta + t * x),
        r"\lVert \theta + t\tilde x\rVert^2": (theta + t * x).dot(theta + t * x),
        r"u \cdot \theta": u.dot(theta),
        r"u \cdot \tilde x": u.dot(x),
        r"\theta \cdot \tilde x": theta.dot(x),
        r"\lVert \theta\rVert^2": theta.dot(theta),
        r"\lVert \tilde x\rVert^2": x.dot(x),
    }
    for latex in (
        r"u \cdot (\theta + t\tilde x) = u \cdot \theta + t\,u \cdot \tilde x",
        r"\lVert \theta + t\tilde x\rVert^2 = \lVert \theta\rVert^2 + 2t\,\theta \cdot \tilde x"
        r" + t^2\lVert \tilde x\rVert^2",
    ):
        says(latex)
        for letter, product in zip("ABCDEFG", meanings):
            latex = latex.replace(product, f" {letter} ")
        known = dict(zip("ABCDEFG", meanings.values()))
        left, right = (parse(side, **known) for side in latex.split("="))
        assert is_zero(left - right)
    name = r"\mathrm{margin}_\mathrm{ext}"
    shown = rf"k\,{name}", r"\sqrt{k}\,R", f"(R/{name})^2"
    says(*shown)
    low, high, bound = (parse(latex.replace(name, " M "), k=k, R=R, M=rho) for latex in shown)
    assert sp.solve(low - high, k) == [bound]


def bound_of(X, y):
    """The extended points, R, and the u and ρ that the SVM's line gives."""
    extended, theta = np.c_[X, np.ones(len(X))], np.append(*line(fit(X, y)))
    rho = 1 / np.linalg.norm(theta)
    return extended, np.linalg.norm(extended, axis=1).max(), rho * theta, rho


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(12))
def test_every_step_of_the_proof_on_a_real_run(seed):
    random = np.random.RandomState(seed)
    X = random.randn(60, 1 + seed % 4)
    z = X @ random.choice([-1, 1], X.shape[1])
    X, t = X[abs(z) > 0.2], np.sign(z[abs(z) > 0.2])
    X = 10.0 ** (seed % 3 - 1) * (X + seed // 4)  # small and large, near the origin and far
    extended, R, u, rho = bound_of(X, t)
    assert np.min(t * (extended @ u)) == pytest.approx(rho)
    assert rho <= margin(u[:-1], u[-1], X, t) * (1 + 1e-6)
    thetas = np.array([theta for _, updates in perceptron_epochs(X, t) for _, theta in updates])
    thetas = np.vstack([0 * u, thetas])
    assert np.all(np.diff(thetas @ u) >= rho * (1 - 1e-6))
    assert np.all(np.diff(np.sum(thetas**2, axis=1)) <= R**2 * (1 + 1e-9))
    assert sum(c3.Perceptron(eta=0.1, max_iter=9999).fit(X, t).updates_) == len(thetas) - 1
    assert len(thetas) - 1 <= (R / rho) ** 2


@pytest.mark.thorough
def test_the_bound_holds_in_any_order_of_the_rows():
    _, R, _, rho = bound_of(easy.X, easy.y)
    orders = (np.random.RandomState(seed).permutation(66) for seed in range(50))
    counts = [sum(c3.Perceptron().fit(easy.X[rows], easy.y[rows]).updates_) for rows in orders]
    assert min(counts) < max(counts) <= (R / rho) ** 2


def test_the_bound_is_reached_and_needs_the_appended_one(says):
    near, far = (np.array([[middle - 1.0], [middle + 1]]) for middle in (0, 10))
    models = [c3.Perceptron(max_iter=9999).fit(X, [0, 1]) for X in (near, far)]
    few, many = (sum(model.updates_) for model in models)
    says(f"take {few} updates", f"They take {many}.")
    assert models[1].intercept_[0] == -10 * models[1].coef_[0, 0]
    _, R, _, rho = bound_of(near, [0, 1])
    assert few == pytest.approx((R / rho) ** 2) and (R, rho) == pytest.approx((np.sqrt(2), 1))
    says(r"$R = \sqrt2$", f"allows at most {few} updates")
    plain = (far.max() / margin(*line(fit(far, [0, 1])), far, np.array([-1, 1]))) ** 2
    says(f"(11/1)^2 = {plain:.0f}$ updates")
    _, R, _, rho = bound_of(far, [0, 1])
    assert plain < many <= (R / rho) ** 2


@pytest.mark.parametrize(
    "answer",
    [
        lambda w, b, X, t: np.min(t * (X[:, :2] @ w[:2] + b)) / np.linalg.norm(w[:2]),
        lambda w, b, X, t: np.min(t * (X[:, :2] @ w[:2] + b)) / np.linalg.norm(w),
        lambda w, b, X, t: np.min(t * (X @ w + b)) / np.sqrt(w[0] ** 2 + w[1] ** 2),
        lambda w, b, X, t: np.min(t * (X @ w + b)) / np.hypot(*w),
    ],
)
def test_a_margin_for_two_features_only_is_wrong(answer):
    feedback = exercises.geometric_margin.check(answer)
    assert feedback.status == "wrong" and "right for two features" in feedback.markdown


def test_other_answers():
    def nearest(w, b, X, t):
        distances = t * (X @ w + b) / np.linalg.norm(w)
        return distances[np.abs(distances).argmin()]

    def loop(w, b, X, t):
        return min(label * (sum(w * x) + b) for x, label in zip(X, t)) / sum(w**2) ** 0.5

    def positives_only(w, b, X, t):
        return margin(w, b, X[t > 0], t[t > 0])

    def half_the_gap(w, b, X, t):
        return (np.min(X[t > 0] @ w) - np.max(X[t < 0] @ w)) / np.linalg.norm(w) / 2

    check = exercises.geometric_margin.check
    assert check(loop).status == "right"
    for answer in (nearest, positives_only, half_the_gap, lambda *case: max(0, margin(*case))):
        assert check(answer).status == "wrong" and "two features" not in check(answer).markdown
    assert exercises.units.check("1/10").status == "right"
    assert exercises.two_points.check(("2/5", "1/5", "−6/5")).status == "right"
    assert exercises.two_points.check((0.2, 0.4, -1.2)).status == "wrong"
    assert (
        exercises.walk.check(lambda n, lo, hi, s: [n * s + lo, abs(lo - hi) / n]).status == "right"
    )
    absolute = exercises.walk.check(lambda n, lo, hi, s: (lo + n * s, (abs(hi) + abs(lo)) / n))
    assert absolute.status == "wrong"


@pytest.mark.parametrize(
    "pick", [lambda d: d[1:].min(), lambda d: d[:-1].min(), lambda d: min(*d, 10)]
)
def test_a_skipped_row_or_a_ceiling_is_not_blamed_on_the_features(pick):
    feedback = exercises.geometric_margin.check(
        lambda w, b, X, t: pick(t * (X @ w + b) / np.linalg.norm(w))
    )
    assert feedback.status == "wrong" and "two features" not in feedback.markdown


def test_a_factor_in_words():
    assert exercises.units.check("a tenth").status == "right"
    assert exercises.units.check("ten").status == "wrong"


def test_the_three_points(says, holds):
    X, t = np.array([[1, 1], [5, 1], [7, 2]]), np.array([-1, 1, 1])
    w, b = line(fit(X, t))
    assert np.append(w, b) == pytest.approx([0.5, 0, -1.5])
    old, new = X @ [3, 0] - 9, X @ w + b
    for i in range(3):
        name = f"$x^{{({i + 1})}}"
        cells = f"$ | {t[i]:+} | {abs(X[i, 0] - 3)} | {old[i]} |"
        says(f"{name} = ({X[i, 0]}, {X[i, 1]}){cells}".replace("-", "−"))
        says(f"{name}$ | {t[i]:+} | {old[i]} | {new[i]:g} | {t[i] * new[i]:g} |".replace("-", "−"))
    assert fit(X, t).support_.tolist() == [0, 1]
    says(f"should return {margin(np.array([3, 0]), -9, X, t):g}.")
    holds(f"1/0.5 = {1 / np.linalg.norm(w):g}")
    holds(rf"\tfrac12 \cdot 0.5^2 = {w @ w / 2:g}")


def test_the_slanted_line(holds):
    holds(rf"\sqrt{{9 + 16}} = {np.hypot(3, 4):g}")
    holds(f"3 + 12 - 5 = {np.dot((3, 4), (1, 3)) - 5}")
    holds(f"10/5 = {margin(np.array([3, 4]), -5, np.array([[1, 3]]), 1):g}")
