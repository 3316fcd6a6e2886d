import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog

import chapter3lib as c3
from chapter3lib.exercises import slack as exercises
from chapter3lib.panels import slack as panels

hard, easy = c3.datasets.hard_pair(), c3.datasets.easy_pair()


def fit(X, y, C):
    return c3.SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)


def test_the_price_of_slack(says, read):
    panel = panels.corridor()
    for C in (0.1, 1, 100):
        shown = read(panel, C=C)
        errors = shown["training errors"].split()[0]
        says(f"| {C} | {shown['width 2/‖w‖']} | {shown['support vectors']} | {errors} |")
    says(f"drops to {read(panel, C=0.01)['test accuracy']}")
    says(f"{np.sum(hard.y == 2)} flowers to {np.sum(hard.y == 1)}")
    says(f"only {np.sum(hard.y_test == 2)} of the {len(hard.y_test)} test flowers")
    assert set(fit(hard.X, hard.y, 0.01).predict(np.vstack([hard.X, hard.X_test]))) == {2}
    assert read(panel, hard=True)["solver"] == "infeasible"
    assert read(panel, hard=True, data="easy pair")["solver"] == "optimal"


def total_slack(w, b):
    return np.maximum(0, 1 - hard.t * (hard.X @ w + b)).sum()


def test_a_large_price_buys_the_least_slack_and_not_the_fewest_errors(says):
    says("From $C = 100$ on, the line has the least total slack", "a line with only 2 errors")
    lines = [np.r_[m.coef_[0], m.intercept_] for m in (fit(hard.X, hard.y, C) for C in (100, 1e3))]
    assert lines[0] == pytest.approx(lines[1], abs=1e-5)
    A = -np.c_[hard.t[:, None] * np.c_[hard.X, np.ones(71)], np.eye(71)]
    bounds = [(None, None)] * 3 + [(0, None)] * 71
    least = linprog(np.r_[0, 0, 0, np.ones(71)], A, -np.ones(71), bounds=bounds).fun
    assert total_slack(lines[0][:2], lines[0][2]) == pytest.approx(least, abs=1e-4)
    angles = np.radians(np.arange(0.25, 180, 0.5))
    along = (hard.X @ [np.cos(angles), np.sin(angles)]).T
    errors = ((along[:, None] > along[..., None] + 1e-9) != (hard.t > 0)).sum(axis=2)
    assert errors.min() == 2
    assert hard.X[hard.t < 0, 0].max() > hard.X[hard.t > 0, 0].min()
    assert fit(easy.X, easy.y, 1e3).coef_ == pytest.approx(fit(easy.X, easy.y, np.inf).coef_)


def test_leaving_out_the_intercept(says):
    A = -np.block([[hard.t[:, None] * hard.X, np.eye(71)], [np.zeros((71, 2)), np.eye(71)]])
    on_w = np.r_[1, 1, np.zeros(71)]
    w = c3.solve_qp(np.diag(on_w), 1 - on_w, A, -np.repeat([1.0, 0], 71)).x[:2]
    says(f"the 5 training errors at $C = 1$ become {np.sum(hard.t * (hard.X @ w) <= 0)}.")


def test_the_moved_flower_is_followed_up_the_staircase():
    panel = panels.multipliers()
    points, marks = panel.values["points"], []
    far = np.argmax(points.X.sum(axis=1))
    for spot in [(0.3, 0.3), (-0.6, -0.4), (-1.2, -1.0)]:
        panel.set(points=points.moved(far, spot))
        (mark,) = panel.canvas.figure.axes[1].lines[-1].get_xydata()
        marks.append(mark)
    (clear, on, wrong), pulls = np.transpose(marks)
    assert clear > 1 and on == 1 and wrong < 0
    assert pulls[[0, 2]] == pytest.approx([0, 1], abs=0.02) and 0.1 < pulls[1] < 0.9


def test_a_boundary_out_of_view_gets_a_note():
    for panel in (panels.corridor(), panels.outlier()):
        assert panel.readout.note == ""
        panel.set(C=0.001)
        assert "outside the picture" in panel.readout.note


def test_slack_segments_end_on_their_own_margin():
    ax = panels.corridor().canvas.figure.axes[0]
    starts, ends, _ = ax.lines[-1].get_xydata().reshape(-1, 3, 2).transpose(1, 0, 2)
    model = fit(hard.X, hard.y, 1)
    tz = hard.t * model.decision_function(hard.X)
    inside = tz < 1 - 1e-6
    assert hard.t[inside] * model.decision_function(ends) == pytest.approx(1, abs=1e-5)
    lengths = (1 - tz[inside]) / np.linalg.norm(model.coef_)
    assert np.hypot(*(ends - starts).T) == pytest.approx(lengths, abs=1e-5)


def test_one_stray_flower(says, read):
    panel, width = panels.outlier(), "width 2/‖w‖"
    strict = read(panel)
    assert strict["training errors"] == "0 of 67"
    says(f"one flower in 67 crushes the width from {strict['width without it']} to {strict[width]}")
    mild = read(panel, C=1)
    assert mild["training errors"] == "1 of 67"
    says(f"one training error, the width is {mild[width]}")

    def shift(C, star):
        """The share of the picture that changes class because of the star."""
        spots = np.random.RandomState(0).uniform(-1.7, 0.9, (4000, 2))
        stray = fit(np.vstack([easy.X, star]), np.append(easy.y, 1), C)
        return np.mean(stray.predict(spots) != fit(easy.X, easy.y, C).predict(spots))

    for star in [(-1.1, -0.9), (-1.0, -1.3), (-1.3, -0.7)]:
        assert shift(1, star) < 0.07 and shift(1000, star) > 2 * shift(1, star)


def test_slack_is_not_error(says):
    model = fit(hard.X, hard.y, 1)
    slack = np.maximum(0, 1 - hard.t * model.decision_function(hard.X)).round(6)
    some, wrong = np.sum(slack > 0), np.sum(slack >= 1)
    says(f"So {some} flowers have slack, and only {wrong} of them", f"other {some - wrong} are")
    on_margin = np.flatnonzero((hard.t * model.decision_function(hard.X)).round(6) == 1)
    assert len(on_margin) == 4 and len(np.setdiff1d(on_margin, model.support_)) == 1
    says("One of the four on a margin", f"hence {len(model.support_)} support vectors")
    says(f"the total slack, {slack.sum():.2f},")
    w, b = model.coef_[0], model.intercept_[0]
    objective = exercises.soft_objective.answer(w, b, hard.X, hard.t, 1)
    says(f"it gives {objective:.3f}")
    assert objective == pytest.approx(model.dual_objective_[0])


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 100])
def test_every_flower_is_on_the_staircase(C):
    model, alpha = fit(hard.X, hard.y, C), np.zeros(len(hard.y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    tz = (hard.t * model.decision_function(hard.X)).round(6)
    assert np.all(alpha[tz > 1] == 0) and np.all(alpha[tz < 1] == C) and alpha.max() <= C


def test_a_wrong_point_pulls_no_harder_from_farther_away():
    z = hard.t * fit(hard.X, hard.y, 1).decision_function(hard.X)
    i, X = z.argmin(), hard.X.copy()
    X[i] -= hard.t[i] * 0.5
    model = fit(X, hard.y, 1)
    assert abs(model.dual_coef_[0][model.support_ == i]) == 1


def test_doubling_the_rows_is_doubling_C():
    twice = fit(np.tile(hard.X, (2, 1)), np.tile(hard.y, 2), 0.5)
    assert twice.coef_ == pytest.approx(fit(hard.X, hard.y, 1).coef_)


def test_dropping_either_bound_leaves_no_optimum():
    # Without ξ ≥ 0, ξ = 1 − tz, and with w = 0 the objective is C(n − bΣt).
    assert hard.t.sum() > 0
    # Without the cap, some α ≥ 0 with Σαt = 0 has w = 0, so the dual rises along it for ever.
    equalities = np.c_[hard.X * hard.t[:, None], hard.t].T
    assert linprog(-np.ones(71), A_eq=equalities, b_eq=np.zeros(3)).status == 3


def test_from_the_lagrangian_to_the_dual():
    n = 3
    X, w = sp.Matrix(n, 2, sp.symbols("x:6")), sp.Matrix(sp.symbols("w:2"))
    t, a, mu, xi, c = (sp.symbols(f"{name}:{n}") for name in ("t", "a", "mu", "xi", "c"))
    b, C = sp.symbols("b C")
    L = w.dot(w) / 2 + sum(
        C * c[i] * xi[i] - a[i] * (t[i] * (w.dot(X[i, :]) + b) - 1 + xi[i]) - mu[i] * xi[i]
        for i in range(n)
    )
    pull = sum((a[i] * t[i] * X[i, :].T for i in range(n)), sp.zeros(2, 1))
    balance = sum(a[i] * t[i] for i in range(n))
    assert sp.expand(L.diff(w) - (w - pull)) == sp.zeros(2, 1)
    assert sp.expand(L.diff(b) + balance) == 0
    assert L.diff(xi[0]) == exercises.box.answer(C, c[0], a[0], mu[0])[0]
    solved = L.subs({**dict(zip(w, pull)), **{mu[i]: C * c[i] - a[i] for i in range(n)}})
    pairs = [(i, j) for i in range(n) for j in range(n)]
    dual = sum(a) - sum(a[i] * a[j] * t[i] * t[j] * X[i, :].dot(X[j, :]) for i, j in pairs) / 2
    assert sp.expand(solved - dual + b * balance) == 0


def test_collecting_the_terms_in_the_slack(formula):
    before = formula(r"\alpha_i\,(t_i z_i - 1 + \xi_i)") + formula(r"\mu_i\,\xi_i")
    after = formula(r"(C - \alpha_i - \mu_i)\,\xi_i") - formula(r"\alpha_i\,(t_i z_i - 1)")
    C, xi = sp.symbols("C xi_i", real=True)
    assert sp.expand(C * xi - before - after) == 0


def test_free_support_vectors_give_b_and_others_need_not():
    model = fit(hard.X, hard.y, 1)
    b = hard.t[model.support_] - model.support_vectors_ @ model.coef_[0]
    free = np.abs(model.dual_coef_[0]) < 1
    right = np.isclose(b, model.intercept_[0])
    assert free.any() and right[free].all() and not right.all()
