import numpy as np
import pytest
import sympy as sp
from scipy.special import logsumexp
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import scale

import chapter3lib as c3
from chapter3lib.algorithms.linear import with_ones
from chapter3lib.algorithms.logistic_cost import hessian, logistic_cost
from chapter3lib.algorithms.softmax_cost import SMALL, softmax, softmax_hessian
from chapter3lib.exercises import softmax_newton as exercises
from chapter3lib.panels.softmax_newton import panels
from tests.formulas import is_zero, parse, sigma, symbols

iris, hard = c3.datasets.iris(), c3.datasets.hard_pair()
X, y = with_ones(hard.X), np.where(hard.t == 1, 1, 0)
Z, Y = symbols("z_0 z_1 z_2"), (*symbols("y_0 y_1"), 1 - sum(symbols("y_0 y_1")))
POINTS, LABELS = panels.made_up_points(1)
TOTAL = sum(map(sp.exp, Z))
P = [sp.exp(z) / TOTAL for z in Z]


@pytest.fixture(scope="module")
def of_class(says):
    """The lesson's LaTeX for class k of three, with the sum underneath written out."""

    def of_class(latex, k):
        says(latex)
        plain = latex.replace(r"\sum_j e^{z_j}", "(A)").replace(r"\sum_k", "")
        return parse(plain, A=TOTAL, z_k=Z[k], y_k=Y[k], phat_k=P[k])

    return of_class


def newton_path(steps, lam=0):
    path = [np.zeros(3)]
    for _ in range(steps):
        path.append(exercises.newton_step.answer(path[-1], X, y, lam))
    return np.array(path)


def test_softmax_and_its_two_class_case(of_class, holds, says):
    assert [of_class(r"\frac{e^{z_k}}{\sum_j e^{z_j}}", k) for k in range(3)] == P
    assert is_zero(P[0].subs({z: z + symbols("c") for z in Z}, simultaneous=True) - P[0])
    holds(r"\frac{e^{z_1}}{e^{z_0} + e^{z_1}} = \frac{1}{e^{z_0 - z_1} + 1} = \sigma(z_1 - z_0)")
    z = np.array([997.0, 999, 1000])
    assert z.max() + np.log(np.exp(z - z.max()).sum()) == pytest.approx(logsumexp(z))


def test_one_flower_by_hand(says):
    z = np.array([-1.0, 1, 2])
    p, total = softmax(z), np.exp(z).sum()
    says(f"which is {total:.3f}", *(f"| {np.exp(a):.3f} | {b:.3f} |" for a, b in zip(z, p)))
    loss, after = -np.log([p[1], softmax(z + [0, 0.01, 0])[1]])
    says(f"= {loss:.4f}$", f"falls to {after:.4f}")
    says(f"${after - loss:.4f}/0.01 = {(after - loss) / 0.01:.2f}$", f"about ${p[1] - 1:.2f}$")
    says("$({:.3f}, {:.3f}, {:.3f})$".format(*p - [0, 1, 0]))


def test_one_newton_step_by_hand(says):
    x, labels = np.array([1, 2, 1]), np.array([1, 1, 0])
    start, near = ((c3.sigmoid(w * x) - labels) * x for w in (0, 0.1))
    for row in zip(x, labels, start, near):
        says("| {} | {} | {:.3f} | {:.3f} |".format(*row).replace("-", "−"))
    says(f"| {start.sum():.3f} | {near.sum():.3f} |".replace("-", "−"))
    q = hessian(x[:, None], np.zeros(2), 0)[0, 0]
    assert (near.sum() - start.sum()) / 0.1 == pytest.approx(q, abs=0.01)
    says(f"1^2) = {q}$", f"w = 1/{q} = {-start.sum() / q:.2f}")
    best = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-8).fit(x[:, None], labels)
    says(f"minimum is at $w = {best.coef_[0, 0]:.2f}$")


def test_the_loss_and_its_slope(of_class, says):
    first = sum(of_class(r"-\sum_k y_k \log \hat p_k", k) for k in range(3))
    second = sum(of_class(r"-\sum_k y_k \big(z_k - \log \sum_j e^{z_j}\big)", k) for k in range(3))
    says(r"\log \sum_j e^{z_j} - \sum_k y_k z_k")
    third = of_class(r"\log \sum_j e^{z_j}", 0) + sum(
        of_class(r"- \sum_k y_k z_k", k) for k in range(3)
    )
    assert is_zero(first - second) and is_zero(second - third)
    x, w, b = symbols("x_i w b")
    for k in range(3):
        for side in (r"\frac{e^{z_k}}{\sum_j e^{z_j}} - y_k", r"\hat p_k - y_k"):
            assert is_zero(third.diff(Z[k]) - of_class(side, k))
    says(
        r"\nabla_{w_k} J = \sum_i (\hat p_{ik} - y_{ik})\,x^{(i)}",
        r"b_k} = \sum_i (\hat p_{ik} - y_{ik})",
    )
    loss, error = (part.subs(Z[0], w * x + b) for part in (third, P[0] - Y[0]))
    assert is_zero(loss.diff(w) - error * x) and is_zero(loss.diff(b) - error)


def test_shift_and_temperature(read, says):
    panel = panels.scores()
    opening = read(panel)
    assert read(panel, shift=4) == opening
    says(rf"e \approx {opening['p̂₂ / p̂₁']}", f"from {opening['p̂₂']} to {read(panel, T=0.1)['p̂₂']}")
    says(f"to {read(panel, T=10)['p̂₂']} at $T = 10$")
    for T in panel.controls["T"].stops():
        (z, p), _ = panels.apply_softmax(-1, 1, 2, 4, T)
        assert p == pytest.approx(softmax(z / T)) and p.argmax() == 2


def test_the_notebooks_descent_finds_the_librarys_fit(cells):
    exec(next(c.source for c in cells if "# one-hot" in c.source), names := {"np": np, "c3": c3})
    model = c3.SoftmaxRegression().fit(iris.X, iris.y)
    assert names["W"] == pytest.approx(model.coef_, abs=1e-5)
    assert names["b"] == pytest.approx(model.intercept_, abs=1e-5)


@pytest.fixture(scope="module")
def rivals():
    return panels.rivals()


def test_the_dashed_lines_are_one_vs_rests_boundaries(rivals):
    rivals.set(C=0.1)
    lines = [line for line in rivals.canvas.scene[0].lines if line.get_linestyle() == "--"]
    spots = np.vstack([line.get_xydata() for line in lines])
    z = np.sort(c3.LogisticRegression(0.1).fit(iris.X, iris.y).decision_function(spots))
    assert len(lines) == 3 and z[:, -1] == pytest.approx(z[:, -2])


def test_softmax_is_not_one_vs_rest(rivals, read, says):
    def found(Model, C):
        return np.sum(Model(C).fit(iris.X, iris.y).predict(iris.X_test[iris.y_test == 1]) == 1)

    panel = rivals
    opening = read(panel)
    says(f"of {opening['softmax accuracy']}, and one-vs-rest has {opening['OvR accuracy']}")
    says(f"of the {np.sum(iris.y_test == 1)} test", f"the {len(iris.y_test)} test flowers")
    strong, usual = read(panel, C=0.1), read(panel, C=1)
    says(f"has {strong['softmax accuracy']}, but one-vs-rest falls to {strong['OvR accuracy']}")
    strongest = read(panel, C=0.01)
    assert strongest["softmax accuracy"] == strongest["OvR accuracy"]
    assert found(c3.SoftmaxRegression, 0.01) == found(c3.LogisticRegression, 0.01) == 0
    says(f"neither model finds any of them, and both have {strongest['OvR accuracy']}")
    says(f"only {found(c3.LogisticRegression, 0.1)} of the 18")
    assert round(45 * (float(usual["OvR accuracy"]) - float(usual["softmax accuracy"]))) == 1
    says(f"log-loss of {usual['softmax log-loss']} against {usual['OvR log-loss']}")
    sums = c3.sigmoid(c3.LogisticRegression().fit(iris.X, iris.y).decision_function(iris.X_test))
    says(f"from {sums.sum(axis=1).min():.2f} to {sums.sum(axis=1).max():.2f}")


@pytest.mark.thorough
def test_softmax_has_the_lower_log_loss_at_every_C(rivals, says):
    says("lower at every $C$ on the slider")
    for C in rivals.controls["C"].stops():
        soft, rest = (
            Model(C).fit(iris.X, iris.y).predict_proba(iris.X_test)[np.arange(45), iris.y_test]
            for Model in (c3.SoftmaxRegression, c3.LogisticRegression)
        )
        assert np.log(soft).mean() > np.log(rest).mean()


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 10, 100])
def test_versicolors_sigmoid_says_one_in_three(C):
    typical = iris.X[iris.y == 1].mean(axis=0, keepdims=True)
    z = c3.LogisticRegression(C).fit(iris.X, iris.y).decision_function(typical)
    assert c3.sigmoid(z[0, 1]) == pytest.approx(1 / 3, abs=0.06)


def test_the_bottom_of_the_parabola_and_of_the_bowl(says):
    def with_slope(latex):
        says(latex)
        return parse(latex.replace("J'", "g"))

    v, parabola = symbols("v"), with_slope(r"J + J'v + \tfrac12 q v^2")
    assert parabola.diff(v) == with_slope("J' + qv")
    assert sp.solve(parabola.diff(v), v) == [with_slope("-J'/q")]
    says(r"J + \nabla J \cdot v + \tfrac12 v^\top H v", r"\theta - H^{-1}\,\nabla J")
    (a, b, c), g, v = symbols("a b c"), sp.Matrix(symbols("g:2")), sp.Matrix(symbols("v:2"))
    H = sp.Matrix([[a, b], [b, c]])
    slope = (g.T * v + v.T * H * v / 2).jacobian(v).T
    assert (slope - g - H * v).expand().is_zero_matrix
    assert sp.simplify(slope.subs(dict(zip(v, -H.inv() * g)))).is_zero_matrix


def test_the_hessian(formula, says):
    (first, second), x, v = symbols("a b"), symbols("x_ij x_il"), symbols("v:2")
    p, label = sigma(first * x[0] + second * x[1]), symbols("y_i")
    slope = formula(r"(\hat p_i - y_i)\,x^{(i)}_j", phat_i=p)
    assert is_zero((-label * sp.log(p) - (1 - label) * sp.log(1 - p)).diff(first) - slope)
    assert is_zero(p.diff(second) - formula(r"\hat p_i (1 - \hat p_i)\,x^{(i)}_l", phat_i=p))
    entry = formula(r"\hat p_i (1 - \hat p_i)\,x^{(i)}_j\,x^{(i)}_l", phat_i=p)
    assert is_zero(slope.diff(second) - entry)
    says(r"H = X^\top S X", r"v^\top H v = \sum_i S_i\,(x^{(i)} \cdot v)^2")
    theta, v = np.random.RandomState(0).randn(2, 3)
    S = c3.sigmoid(X @ theta) * c3.sigmoid(-X @ theta)
    assert v @ hessian(hard.X, theta, 0) @ v == pytest.approx(S @ (X @ v) ** 2)


def test_eight_steps_and_doubling_decimals():
    path = newton_path(12)
    assert np.array_equal(path[8].round(4), path[9].round(4))
    decimals = -np.log10(np.abs(path[6:9] - path[-1]).max(axis=1))
    assert np.all(decimals[1:] > 1.9 * decimals[:-1]) and decimals[-1] > 5
    assert np.all(decimals[1:] < 2 * decimals[:-1] + 1.2)
    descent = c3.LogisticRegression(np.inf, "gd", eta=0.05).fit(hard.X, y).path_
    assert np.abs(descent[1000] - path[-1]).max() > 0.1


def test_the_races_cost_is_the_librarys():
    w = np.array([0.3, -2.0])
    J, gradient = logistic_cost(POINTS * [3, 1], LABELS)(np.append(w, 0))
    assert np.hstack(panels.cost_at(3)(w)) == pytest.approx([J, *gradient[:2]])
    model = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10)
    assert panels.bottom()[0] == pytest.approx(model.fit(POINTS, LABELS).coef_[0], abs=1e-5)
    curves = panels._contours()[np.isfinite(panels._contours()[:, 0])][:20]
    gaps = [panels.cost_at(1)(w)[0] - panels.bottom()[1] for w in curves]
    assert gaps == pytest.approx([1] * 20, abs=0.03)


def test_a_stretch_slows_descent_alone(read, says):
    panel = panels.race()
    plain, long = (
        [int(numbers[f"{name}: steps needed"]) for name in ("descent", "Newton")]
        for numbers in (read(panel), read(panel, stretch=10))
    )
    says("needs {} steps, and Newton's method {}.".format(*plain))
    says("needs {:,} steps, and Newton's method still {}.".format(*long))
    assert panels.curvature(10, np.zeros(2))[0, 0] == pytest.approx(
        100 * panels.curvature(1, np.zeros(2))[0, 0]
    )
    for stretch in panel.controls["stretch"].stops():
        path = panels.by_newton(stretch, (0, 0), True)[0] * [stretch, 1]
        assert path == pytest.approx(panels.by_newton(1, (0, 0), True)[0])


def test_a_stretch_changes_the_model_that_a_star_stands_for(says):
    says("may be a different starting model after the stretch")
    stretched, same, moved = (
        panels.by_newton(stretch, start, True)
        for stretch, start in [(10, (0.5, 1)), (1, (5, 1)), (1, (0.5, 1))]
    )
    assert stretched[0] * [10, 1] == pytest.approx(same[0])
    assert panels.steps_needed(stretched[1]) != panels.steps_needed(moved[1])


def test_the_ellipse_is_the_bowls_contour():
    w = np.array([0.2, 1.5])
    v, H = panels._bowl(2, w) - w, panels.curvature(2, w)
    assert np.abs(v @ panels.cost_at(2)(w)[1] + np.sum(v @ H * v, axis=1) / 2).max() < 1e-9


def test_full_steps_can_diverge(read, says):
    panel, start = panels.race((2.5, 2.5), False, 0), (2.5, 2.5)
    assert read(panel)["Newton: steps needed"] == "?"  # the learner is still guessing
    assert read(panel, step=1)["Newton: steps needed"] == "diverges"
    costs = panels.by_newton(1, start, False)[1] + panels.bottom()[1]
    says("from {:.0f} to {:.0f}, then to {:.0f}, and keeps rising".format(*costs[:3]))
    says(f"arrives in {read(panel, step=1, search=True)['Newton: steps needed']} steps")
    z = POINTS @ start
    assert np.median(c3.sigmoid(z) * c3.sigmoid(-z)) < 0.05


@pytest.mark.parametrize("stretch", [1, 3, 10])
def test_with_the_line_search_newton_arrives_from_anywhere(stretch):
    for i, j in np.ndindex(6, 6):
        _, gaps = panels.by_newton(stretch, (0.74 * i - 0.7, 0.74 * j - 0.7), True)
        assert int(panels.steps_needed(gaps)) <= 12 and np.all(np.diff(gaps) < 0)


@pytest.mark.thorough
def test_steps_on_real_data(says):
    newton, descent = (c3.LogisticRegression(100, s).fit(hard.X, y) for s in ("newton", "gd"))
    says(f"$C = 100$ | {newton.n_iter_} | {descent.n_iter_:,} |")
    rows, labels = load_breast_cancer(return_X_y=True)
    newton = c3.LogisticRegression().fit(rows, labels)
    with pytest.warns(ConvergenceWarning):
        descent = c3.LogisticRegression(solver="gd").fit(rows, labels)
    says(f"| {newton.n_iter_} | not finished after {descent.n_iter_:,} |")
    assert descent.costs_[-1] > 2 * newton.costs_[-1]
    raw, scaled = (
        LogisticRegression(max_iter=10_000).fit(table, labels) for table in (rows, scale(rows))
    )
    assert raw.solver == "lbfgs" and raw.n_iter_ > 1000 and scaled.n_iter_ < 30
    assert LogisticRegression(solver="newton-cholesky").fit(rows, labels).n_iter_ < 15
    says(f"would fill {8 * (10 * 10_001) ** 2 / 1e9:.0f} GB")


def test_newtons_step_is_weighted_least_squares(formula):
    z, p, S, label = symbols("z_i phat_i S_i y_i")
    u = formula(r"z_i + \frac{y_i - \hat p_i}{S_i}")
    assert is_zero(S * u - (S * z - (p - label))) and is_zero(p + S * (u - z) - label)
    path, target = newton_path(4), sp.lambdify([z, p, S, label], u)
    for theta, after in zip(path, path[1:]):
        p = c3.sigmoid(X @ theta)
        line = LinearRegression().fit(hard.X, target(X @ theta, p, p * (1 - p), y), p * (1 - p))
        assert np.append(line.coef_, line.intercept_) == pytest.approx(after)


@pytest.mark.thorough
def test_the_interval_covers_the_truth_unless_a_penalty_moves_it(says):
    def estimate(rows, labels, C=np.inf):
        theta = c3.LogisticRegression(C).fit(rows, labels).path_[-1]
        return theta[0], np.linalg.inv(hessian(rows, theta, 0))[0, 0] ** 0.5

    widths, random = c3.datasets.widths(), np.random.RandomState(0)
    w, se = estimate(10 * widths.X, widths.y)
    says("between about {:.0f} and {:.0f}".format(*np.exp([w - 1.96 * se, w + 1.96 * se])))
    shrunk, its_se = estimate(widths.X, widths.y, C=1)
    assert shrunk + 1.96 * its_se < 10 * w
    rows = random.randn(300, 1)
    samples = random.rand(300, 300) < c3.sigmoid(1.5 * rows[:, 0] - 0.5)
    ws, ses = np.transpose([estimate(rows, labels, C=1e12) for labels in samples])
    assert ws.std() == pytest.approx(ses.mean(), rel=0.12)
    assert np.mean(np.abs(ws - 1.5) < 1.96 * ses) == pytest.approx(0.95, abs=0.03)


@pytest.mark.thorough
def test_the_digits(says):
    pixels, digits = load_digits(return_X_y=True)
    model = c3.SoftmaxRegression().fit(pixels / 16, digits)
    assert model.n_iter_ == 8 and model.path_[-1].size > SMALL
    says(f"fits {model.path_[-1].size} numbers in eight steps")
    moved = np.roll(pixels.reshape(-1, 8, 8), 1, axis=2).reshape(-1, 64)
    assert model.score(moved / 16, digits) < model.score(pixels / 16, digits) - 0.3
    W = model.coef_.reshape(10, 8, 8)
    row, column = np.unravel_index(np.abs(W[0]).argmax(), (8, 8))
    assert {row, column} <= {3, 4} and W[0, row, column] < 0
    assert np.mean(pixels[:, [0, 7, 56, 63]] == 0, axis=0).min() > 0.9
    assert np.abs(W[0, ::7, ::7]).max() < 0.1 * np.abs(W[0]).max()


def test_the_exercises():
    assert softmax(2 * np.log([0.25, 0.25, 0.5])).max() == pytest.approx(exercises.colder.answer)
    own, other = exercises.slopes.answer(P[0], P[1])
    assert is_zero(P[0].diff(Z[0]) - own) and is_zero(P[0].diff(Z[1]) - other)
    p, v = np.array([0.2, 0.5, 0.3]), np.array([1.0, -2.0, 4.0])
    H = softmax_hessian(np.empty((1, 0)), p[None], 0)
    assert v @ H @ v == pytest.approx(p @ v**2 - (p @ v) ** 2)
    model = LogisticRegression(tol=1e-10).fit(hard.X, y)
    assert newton_path(8, 1)[-1] == pytest.approx(
        np.append(model.coef_, model.intercept_), abs=1e-5
    )
