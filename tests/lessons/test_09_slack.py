import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog
from sklearn.datasets import load_digits
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.exercises import slack as exercises
from chapter3lib.panels import slack as panels
from tests.formulas import symbols
from tests.panels.test_scripts import check_script

hard, easy = c3.datasets.hard_pair(), c3.datasets.easy_pair()


def fit(X, y, C):
    return c3.SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)


@pytest.fixture(scope="module")
def corridor():
    return panels.corridor()


@pytest.fixture(scope="module")
def outlier():
    return panels.outlier()


def test_what_C_changes(says, read, corridor):
    for C in (0.0398, 0.1, 1, 100):
        shown = read(corridor, C=C)
        errors = shown["training errors"].split()[0]
        says(f"| {C} | {shown['width 2/‖w‖']} | {shown['support vectors']} | {errors} |")
    says(f"drops to {read(corridor, C=0.01)['test accuracy']}")
    says(f"{np.sum(hard.y == 2)} flowers to {np.sum(hard.y == 1)}")
    assert set(fit(hard.X, hard.y, 0.01).predict(np.vstack([hard.X, hard.X_test]))) == {2}
    assert read(corridor, hard=True)["solver"] == "infeasible"
    assert read(corridor, hard=True, data="easy pair")["solver"] == "optimal"


def total_slack(w, b):
    return np.maximum(0, 1 - hard.t * (hard.X @ w + b)).sum()


def test_a_large_C_gives_the_least_slack_and_not_the_fewest_errors(says):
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
    assert far == 59  # the row that the explanation's pictures move
    for spot in [(0.3, 0.3), (-0.6, -0.4), (-1.2, -1.0)]:
        panel.set(points=points.moved(far, spot))
        (mark,) = panel.canvas.figure.axes[1].lines[-1].get_xydata()
        marks.append(mark)
    (clear, on, wrong), pulls = np.transpose(marks)
    assert clear > 1 and on == 1 and wrong < 0
    assert pulls[[0, 2]] == pytest.approx([0, 1], abs=0.02) and 0.1 < pulls[1] < 0.9


def test_a_boundary_out_of_view_gets_a_note(corridor, outlier):
    for panel in (corridor, outlier):
        panel.reset()
        assert panel.readout.note == ""
        panel.set(C=0.001)
        assert "outside the picture" in panel.readout.note


def test_slack_segments_end_on_their_margin_line(corridor):
    corridor.reset()
    ax = corridor.canvas.figure.axes[0]
    starts, ends, _ = ax.lines[-1].get_xydata().reshape(-1, 3, 2).transpose(1, 0, 2)
    model = fit(hard.X, hard.y, 1)
    tz = hard.t * model.decision_function(hard.X)
    inside = tz < 1 - 1e-6
    assert hard.t[inside] * model.decision_function(ends) == pytest.approx(1, abs=1e-5)
    lengths = (1 - tz[inside]) / np.linalg.norm(model.coef_)
    assert np.hypot(*(ends - starts).T) == pytest.approx(lengths, abs=1e-5)


def test_one_stray_flower(says, read, outlier):
    width = "width 2/‖w‖"
    strict = read(outlier)
    assert strict["training errors"] == "0 of 67"
    says(f"one flower in 67 cuts the width from {strict['width without it']} to {strict[width]}")
    mild = read(outlier, C=1)
    assert mild["training errors"] == "1 of 67"
    says(f"one training error, the width is {mild[width]}")

    def shift(C, star):
        """The share of the picture that changes class because of the star."""
        spots = np.random.RandomState(0).uniform(-1.7, 0.9, (4000, 2))
        stray = fit(np.vstack([easy.X, star]), np.append(easy.y, 1), C)
        return np.mean(stray.predict(spots) != fit(easy.X, easy.y, C).predict(spots))

    assert shift(1, (-1.1, -0.9)) < 0.05 < 0.15 < shift(1000, (-1.1, -0.9))
    says("Beyond its margin line, the star changes nothing", "turns the boundary even at $C = 1$")
    assert shift(1, (0.3, 0.3)) == 0 and shift(1, (-1.8, -0.1)) > 0.15


def test_slack_is_not_error(says):
    model = fit(hard.X, hard.y, 1)
    slack = np.maximum(0, 1 - hard.t * model.decision_function(hard.X)).round(6)
    assert (np.sum(slack > 0), np.sum(slack >= 1)) == (17, 5)  # as the lesson's cell prints
    says(f"the total slack, {slack.sum():.2f} at $C = 1$,")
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


@pytest.mark.thorough
def test_a_larger_C_never_adds_width_or_slack(says):
    says("never increases the width or the total slack")
    xor = c3.datasets.xor()
    for X, t in [(hard.X, hard.t), (easy.X, easy.t), (xor.X[:60], xor.t[:60])]:
        models = [fit(X, t, C) for C in np.geomspace(1e-3, 1e3, 13)]
        lengths = [np.linalg.norm(model.coef_) for model in models]
        slacks = [np.maximum(0, 1 - t * model.decision_function(X)).sum() for model in models]
        assert np.diff(lengths).min() > -1e-6 and np.diff(slacks).max() < 1e-6
    # A large C does not always leave few support vectors, so the lesson does not say so.
    assert len(models[-1].support_) > 40


def test_the_dragged_flowers_multiplier_is_zero_then_rises_then_stays():
    X, pulls = easy.X.copy(), []
    for spot in np.linspace(easy.X[59], (-1.2, -1.0), 30):
        X[59] = spot
        model = fit(X, easy.y, 10)
        pulls.append(model.dual_coef_[0][model.support_ == 59].sum())
    assert pulls[:8] == [0] * 8 and pulls[-4:] == [10] * 4 and np.diff(pulls).min() >= 0
    assert len(set(pulls)) > 4


def test_a_far_point_can_swing_the_line_round_to_itself(says):
    """Which is why the first exercise says that the model still gets it wrong."""
    says("refitted, and still misclassifies it")
    X, t = np.array([[3.0, -2], [-3, 1], [-2, 3], [2, 2], [0, -2]]), np.array([1, 1, 1, -1, -1])
    before = fit(X, t, 1)
    w, z = before.coef_[0], before.decision_function(X)[0]
    X[0] += z * w / (w @ w)  # twice as far from the boundary
    after = fit(X, t, 1)
    assert z < 0 < after.decision_function(X)[0] and after.dual_coef_[0][after.support_ == 0] < 0.9


def test_with_no_free_support_vector_b_is_the_middle_of_a_range(says):
    says("a whole range of $b$ can be optimal, and we take its middle")
    X, t = np.array([[1.0], [3]]), np.array([-1, 1])
    costs = [exercises.soft_objective.answer(np.array([0.2]), b, X, t, 0.1) for b in (-1.2, 0.4)]
    assert costs[0] == pytest.approx(costs[1])
    for model in (fit(X, t, 0.1), SVC(kernel="linear", C=0.1).fit(X, t)):
        assert np.r_[model.coef_[0], model.intercept_] == pytest.approx([0.2, -0.4])


@pytest.mark.thorough
@pytest.mark.parametrize("data", panels.SETS)
def test_the_line_of_code_agrees_with_the_panel_or_says_why_not(data, capsys):
    panel, flowers = panels.corridor(), panels.SETS[data]()
    for C in (0.001, 0.0562, 0.447, 0.501, 282, 708):
        panel.set(C=C, data=data)
        code, shown = panel.readout.code, panel.readout.numbers
        model = eval(code, {"SVC": SVC, "X": flowers.X, "y": flowers.y})
        assert shown["width 2/‖w‖"] == f"{2 / np.linalg.norm(model.coef_):.2f}"
        tied = "exactly on the boundary" in panel.readout.note
        assert tied == (data == "hard pair" and C > 200)
        gap = abs(float(shown["test accuracy"]) - model.score(flowers.X_test, flowers.y_test))
        assert round(gap * len(flowers.y_test)) <= tied
        assert shown["support vectors"] == f"{len(model.support_)}" or "rings may differ" in code
        check_script(panel, capsys)
    panel.set(hard=True)
    assert bool(panel.readout.code) == (data == "easy pair")
    check_script(panel, capsys)


def test_answers_that_a_learner_might_give():
    for right in ("Same", "the same", "stays the same", "unchanged", "C", "still C", "constant"):
        assert exercises.runaway.check(right).status == "right"
    for wrong in ("not the same", "bigger", "2C", 0):
        assert exercises.runaway.check(wrong).status == "wrong"

    assert exercises.box.check(lambda C, c, a, mu: [c * C - (a + mu), c * C]).status == "right"
    for wrong in (
        lambda C, c, a, mu: (a + mu - C * c, C * c),
        lambda C, c, a, mu: (abs(C * c - a - mu), C * c),
        lambda C, c, a, mu: (C * c - a - mu, C * max(c, 1)),
        lambda C, c, a, mu: (C * c - a - mu, a + mu),
    ):
        assert exercises.box.check(wrong).status == "wrong"

    def objective(penalty=lambda w: w @ w, loss=lambda tz: max(0, 1 - tz), used=None):
        def soft_objective(w, b, X, t, C):
            scores = [x[:used] @ w[:used] + b for x in X]
            return penalty(w) / 2 + C * sum(loss(label * z) for label, z in zip(t, scores))

        return exercises.soft_objective.check(soft_objective).status

    assert objective() == objective(penalty=lambda w: np.linalg.norm(w) ** 2) == "right"
    assert objective(used=2) == objective(penalty=lambda w: w[:2] @ w[:2]) == "wrong"
    for loss in (lambda tz: abs(1 - tz), lambda tz: max(0, -tz), lambda tz: np.clip(1 - tz, 0, 1)):
        assert objective(loss=loss) == "wrong"


def test_the_suggested_edit(edited, read, says):
    line = '"inside the margin": np.sum(np.abs(tz) < 1),'
    panel = panels.corridor(edited('"solver": "optimal",', f'"solver": "optimal", {line}'))
    one, hundred = (read(panel, C=C)["inside the margin"] for C in (1, 100))
    says(line, f"{one} at $C = 1$, and {hundred} at $C = 100$")


def test_the_slack_of_four_points(says):
    for tz in (2, 1, 0.7, -0.5):
        says(f"| {tz} | {max(0, 1 - tz):g} |".replace("-", "−"))


def test_three_points_by_hand(says):
    X, t = np.array([[-1.0], [1], [3]]), np.array([-1, 1, 1])
    says("$x^{(1)} = -1$, $x^{(2)} = 1$ and $x^{(3)} = 3$, with the labels $-1$, $+1$ and $+1$")
    tz = [t * X[:, 0] * w for w in (1, 0.5)]
    says("| {} | {} |".format(*(", ".join(f"{value:g}" for value in row) for row in tz)))
    says("| total slack | {:g} | {:g} |".format(*np.maximum(0, 1 - np.array(tz)).sum(axis=1)))
    says(f"w^2$ | {1**2 / 2} | {0.5**2 / 2} |")
    for C, best, alpha, row in [(1, 1, 0.5, "**{}** | {}"), (0.25, 0.5, 0.25, "{} | **{}**")]:
        values = [exercises.soft_objective.answer(np.array([w]), 0, X, t, C) for w in (1, 0.5)]
        says(f"| objective if $C = {C}$ | {row.format(*values)} |", f"{alpha}, {alpha} and 0")
        model = fit(X, t, C)
        assert np.r_[model.coef_[0], model.intercept_] == pytest.approx([best, 0])
        assert model.support_.tolist() == [0, 1]
        assert model.dual_coef_[0] == pytest.approx([-alpha, alpha])
    says("| −1 | −1 | 0.5 | 0.5 | | 1 | +1 | 0.5 | 0.5 | | 3 | +1 | 0 | 0 |")


def test_the_second_exercise_states_its_own_function(formula):
    L = formula(r"C c\,\xi - \alpha\,(tz - 1 + \xi) - \mu\,\xi")
    slope, _ = exercises.box.answer(*symbols("C c alpha mu"))
    assert L.diff(symbols("xi")) == slope


def test_the_digits_support_vectors(says):
    pixels, digit = load_digits(return_X_y=True)
    keep = (digit == 3) | (digit == 8)
    X, t = pixels[keep] / 16, np.where(digit[keep] == 8, 1, -1)
    model = SVC(kernel="linear", C=1, tol=1e-8).fit(X, t)
    rows, z = model.support_, model.decision_function(X)
    says(f"Only {len(rows)} of the {len(X)} pictures", f"on those {len(rows)} alone")
    order = np.argsort(t * z)
    for label in (-1, 1):
        chosen = np.isin(order[t[order] == label], rows)
        assert chosen[:4].all() and not chosen[-4:].any()
    assert model.fit(X[rows], t[rows]).decision_function(X) == pytest.approx(z, abs=1e-4)
