import numpy as np
import pytest
import sympy as sp
from scipy.optimize import brentq, minimize_scalar
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.algorithms.logistic_cost import logistic_cost
from chapter3lib.exercises import regularization_path as exercises
from chapter3lib.panels import regularization_path as panels
from chapter3lib.panels.regularization_path import fit_weights as fit
from tests.formulas import is_zero, parse, sigma, symbols

iris, hard, easy = c3.datasets.iris(), c3.datasets.hard_pair(), c3.datasets.easy_pair()
lam, C, v = sp.symbols("lam C v", positive=True)
w1, w2, wj, J, u = symbols("w_1 w_2 w_j J u")
WEIGHTS = {"lam": lam, "norm_w": sp.sqrt(w1**2 + w2**2)}
ONE_PRIOR = r"\sqrt{\frac{\lambda}{2\pi}} \exp\left(-\frac{\lambda}{2} w_j^2\right)"
PRIOR = r"\frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} \lVert w\rVert^2\right)"
EVIDENCE = r"P(\text{labels})"
COST = r"J + \frac{\lambda}{2} \lVert w\rVert^2"


@pytest.fixture
def bayes(says):
    """Like `holds`, with the prior read as Q and the evidence as E."""

    def bayes(latex, **meanings):
        says(latex)
        plain = latex.replace("P(w)", " Q ").replace(EVIDENCE, " E ")
        first, *others = (parse(side, **meanings) for side in plain.split("="))
        assert others and all(is_zero(first - other) for other in others)
        return first

    return bayes


def test_the_prior(formula, bayes):
    normal = formula(r"\frac{1}{\sqrt{2\pi v}} \exp\left(-\frac{u^2}{2v}\right)", v=v)
    assert [sp.integrate(u**k * normal, (u, -sp.oo, sp.oo)) for k in range(3)] == [1, 0, v]
    one = formula(ONE_PRIOR, lam=lam)
    assert is_zero(one - normal.subs({u: wj, v: 1 / lam}))
    bayes(
        rf"P(w) &= {ONE_PRIOR.replace('w_j', 'w_1')} \cdot {ONE_PRIOR.replace('w_j', 'w_2')} \\ "
        r"&= \frac{\lambda}{2\pi} \exp\left(-\frac{\lambda}{2} (w_1^2 + w_2^2)\right) \\ "
        rf"&= {PRIOR}",
        Q=one.subs(wj, w1) * one.subs(wj, w2),
        **WEIGHTS,
    )


def test_from_the_posterior_to_the_penalty(formula, bayes):
    meanings = {"L": sp.exp(-J), "Q": formula(PRIOR, **WEIGHTS), **WEIGHTS}
    minus_log = bayes(
        rf"-\log\frac{{L\,P(w)}}{{{EVIDENCE}}} &= -\log L - \log P(w) + \log {EVIDENCE} \\ "
        rf"&= J - \log\left[{PRIOR}\right] + \log {EVIDENCE} \\ "
        rf"&= {COST} - \log\frac{{\lambda}}{{2\pi}} + \log {EVIDENCE}",
        **meanings,
    )
    dropped = minus_log - formula(COST, **WEIGHTS)
    assert all(is_zero(dropped.diff(variable)) for variable in (w1, w2, J))


def test_from_the_penalty_to_weight_decay(formula, holds):
    any_cost = sp.Function("J")(w1, w2)
    meanings = {"w_j": w1, "g_j": any_cost.diff(w1), "lam": lam}
    slope = holds(r"g_j + \frac{\lambda}{2} \cdot 2 w_j = g_j + \lambda w_j", **meanings)
    assert is_zero(slope - formula(COST, J=any_cost, **WEIGHTS).diff(w1))
    step = holds(
        r"w_j - \eta\,(g_j + \lambda w_j) = w_j - \eta g_j - \eta\lambda w_j"
        r" = (1 - \eta\lambda)\,w_j - \eta g_j",
        **meanings,
    )
    boxed = r"(1 - \eta\lambda)\,w - \eta\,\nabla_w J"
    assert is_zero(step - formula(boxed, w=w1, nabla_w=1, J=meanings["g_j"], lam=lam))
    assert is_zero(step.subs(meanings["g_j"], 0) - w1 * formula(r"1 - \eta\lambda", lam=lam))


def test_the_C_form_and_its_misplaced_bracket(formula, holds):
    holds(
        rf"C\left({COST}\right) = C J + \frac{{C\lambda}}{{2}} \lVert w\rVert^2"
        r" = C J + \frac12 \lVert w\rVert^2",
        C=1 / lam,
        lam=lam,
    )
    loss = r"-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)"
    p = sigma(wj * u + v)
    pull = formula(r"(y_i - \hat p_i)\,x^{(i)}", phat_i=p, x_i=u)
    assert is_zero(formula(loss, phat_i=p).diff(wj) + pull)
    right = formula(loss, y_i=1, phat_i=0.8)
    misprint = r"[-y \log \hat p - (1 - y)] \log(1 - \hat p)"
    values = parse(misprint, y=1, phat=0.8), right, formula(loss, y_i=0, phat_i=0.8)
    *_, options = exercises.quiz.questions.values()
    assert misprint in options[0].why and options[1].correct
    assert all(f"{float(v):.3f}".replace("-", "−") in exercises.quiz.markdown for v in values)


def test_the_length_is_monotone(holds):
    holds(
        r"[(J_2 + \lambda_1 S_2) - (J_1 + \lambda_1 S_1)] + [(J_1 + \lambda_2 S_1)"
        r" - (J_2 + \lambda_2 S_2)] = (\lambda_2 - \lambda_1)(S_1 - S_2)"
    )
    for X, y in [(iris.X, iris.y == 1), (hard.X, hard.y == 2), (easy.X, easy.y == 1)]:
        W, _ = c3.regularization_path(X, y, np.geomspace(1e-5, 1e5, 41))
        assert np.all(np.diff(np.hypot(*W.T)) > 0)
        assert np.all(np.diff(panels.lowest_cost(X, 1 * y, W)) < 1e-7)


def test_stretching(says):
    panel = panels.stretch()
    panel.set(length=20)
    assert panel.readout.numbers["training errors"] == "0 of 66"
    plain, charged = (line.get_xydata() for line in panel.canvas.figure.axes[1].lines)
    assert np.all(np.diff(plain[:, 1]) < 0)
    says("66 flowers", rf"at $\lVert w\rVert = {charged[charged[:, 1].argmin(), 0]:.1f}$")
    panel.set(points=panel.values["points"].moved(easy.y.argmin(), (0, 0)))
    assert np.diff(panel.canvas.figure.axes[1].lines[0].get_ydata())[-1] > 0


def test_more_flowers_outvote_the_prior(says, read):
    panel = panels.prior()
    weak, firm, outvoted = (
        read(panel, **values)["posterior's peak"]
        for values in ({}, {"lam": 1}, {"lam": 1, "copies": 10})
    )
    says(f"from {weak} to {firm}", f"back to exactly {outvoted}")
    assert outvoted == weak
    ws, heights = panel.canvas.figure.axes[0].lines[2].get_data()
    assert ws[heights.argmax()] == pytest.approx(float(weak), abs=ws[1] - ws[0])


def test_counting_lambda_twice(says):
    y = 1 * (hard.y == 2)
    for inside, words in ((2, "you would get $w = "), (0, "instead of $")):
        theta, cost = np.zeros(3), logistic_cost(hard.X, y, inside)
        for _ in range(1500):
            theta = theta * [0.96, 0.96, 1] - 0.02 * cost(theta)[1]
        says(f"{words}({theta[0]:.2f}, {theta[1]:.2f})$")


def test_the_width_sets_off_the_wrong_way(says):
    X, y = iris.X, iris.y == 1
    top = minimize_scalar(lambda C: -fit(X, y, C)[0][1], bounds=(1e-3, 0.04))
    zero = brentq(lambda C: fit(X, y, C)[0][1], 0.02, 1)
    says(rf"${-top.fun:+.3f}$ at $C \approx {top.x:.3f}$", f"sign near $C = {zero:.2f}$")
    says(f"from {zero:.2f} to {top.x:.3f}, and $w_2$ grows from about 0 to {-top.fun:.3f}")
    says("end at $({:.2f}, {:.2f})$".format(*fit(X, y, 1e5)[0]))
    says(f"correlation is {np.corrcoef(X.T)[0, 1]:.2f}")
    assert 0 < X[y, 1].mean() < X[y, 0].mean()
    w, b = fit(X, y, 3)
    assert w == pytest.approx(3 * (y - c3.sigmoid(X @ w + b)) @ X)


def test_the_path_is_drawn_only_as_far_as_C():
    panel = panels.path()
    assert "outside the picture" in panel.readout.note
    panel.set(C=3)
    assert panel.readout.note == ""
    assert [line.get_xdata().max() for line in panel.canvas.figure.axes[2].lines[1:]] == [3, 3]


def test_the_suggested_edit(edited, says):
    panel = panels.path(edited("C=C", "C=1 / C"))
    panel.set(C=1e5)
    assert panel.readout.numbers["λ = 1/C"] == "100000" and "C=1e-05" in panel.readout.code
    w1, w2 = (line.get_ydata() for line in panel.canvas.figure.axes[2].lines[1:])
    says(f"the weights start at $({w1[0]:.2f}, {w2[0]:.2f})$, and shrink to zero")
    assert np.all(np.diff(np.hypot(w1, w2)) < 0) and np.hypot(w1[-1], w2[-1]) < 1e-3


@pytest.mark.thorough
@pytest.mark.parametrize(
    "old, new, code",
    [
        ("logistic.fit(", "chain(Scaler(), logistic).fit(", "make_pipeline(StandardScaler()"),
        ("c3.LogisticRegression(", "c3.SVC(kernel='linear', ", "c3.SVC("),
        ("fit(X,", "fit(X / 10,", ""),
    ],
)
def test_the_path_follows_other_edits(old, new, code, edited):
    panel = panels.path(edited(old, new, chain=make_pipeline, Scaler=StandardScaler))
    panel.set(C=1.001e-3, data="hard pair")  # just past one of the path's own values
    w1 = panel.canvas.figure.axes[2].lines[1].get_ydata()
    assert w1[-2] == pytest.approx(float(panel.readout.numbers["w₁"]), rel=0.01)
    assert panel.message == "" and panel.readout.code.startswith(code)
    assert "newton-cholesky" not in panel.readout.code


def test_a_tiny_C_gives_each_weight_its_own_features_sum():
    X, y = iris.X, iris.y == 1
    assert X.sum(axis=0) == pytest.approx([0, 0], abs=1e-9)
    assert fit(X, y, 1e-5)[0] == pytest.approx(1e-5 * X[y].sum(axis=0), rel=1e-2)


def test_doubling_C_is_listing_every_flower_twice():
    twice = fit(np.tile(hard.X, (2, 1)), np.tile(hard.y, 2), 1)
    assert np.append(*twice) == pytest.approx(np.append(*fit(hard.X, hard.y, 2)))


def test_only_the_easy_pair_never_levels_off(says):
    a, b, c = (np.hypot(*fit(easy.X, easy.y, C)[0]) for C in (1, 1e3, 1e5))
    says(f"the minimum is at {c:.1f}", "stop at a length below 12")
    says(f"is {a:.1f} at $C = 1$, {b:.1f} at $C = 1000$ and {c:.1f} at $C = 100000$")
    assert np.linalg.norm(LogisticRegression(C=1e5).fit(easy.X, easy.y).coef_) < 12
    assert fit(hard.X, hard.y, 1e5)[0] == pytest.approx(fit(hard.X, hard.y, 1e9)[0], abs=0.01)


@pytest.mark.parametrize("data", panels.SETS)
@pytest.mark.thorough
def test_the_line_of_code_gives_the_weights_shown(data):
    panel, flowers = panels.path(), panels.SETS[data]()
    for C in (1e-5, 1, 1e5):
        panel.set(C=C, data=data)
        shown = panel.readout.numbers
        names = {"LogisticRegression": LogisticRegression, "X": flowers.X, "y": flowers.y}
        model = eval(panel.readout.code, names)
        ours = [float(shown[name]) for name in ("w₁", "w₂", "b")]
        assert ours == pytest.approx([*model.coef_[0], *model.intercept_], rel=5e-3)  # 3 digits


@pytest.mark.parametrize("data", panels.SETS)
@pytest.mark.thorough
def test_the_contour_touches_the_circle_at_the_fit(data):
    panel, pixel = panels.touching(), np.ptp(panels.WEIGHT_VIEWS[data][:2]) / 400
    for C in (0.01, 0.1, 1, 10):
        panel.set(C=C, data=data)
        contour, circle, (w,) = (a.get_xydata() for a in panel.canvas.figure.axes[0].lines[-3:])
        assert np.hypot(*circle.T) == pytest.approx(np.hypot(*w))
        assert np.nanmin(np.hypot(*contour.T)) > np.hypot(*w) - pixel / 10
        assert np.nanmin(np.hypot(*(contour - w).T)) < pixel
        *_, data_pull, penalty_pull = panel.readout.numbers.values()
        data_pull, penalty_pull = eval(data_pull), eval(penalty_pull)
        assert np.all(np.add(data_pull, penalty_pull) == 0)


def test_liblinear_penalizes_the_intercept(says):
    y = iris.y == 1
    b = LogisticRegression(C=1e-5, solver="liblinear").fit(iris.X, y).intercept_[0]
    free = fit(iris.X, y, 1e-5)[1]
    says(f"$b = {b:.4f}$ instead of ${free:.3f}$", f"only {y.sum()} of the {len(y)}")
    slope, limit = exercises.intercept.answer(free, y.sum(), np.sum(~y))
    assert slope == pytest.approx(0, abs=1e-5) and limit == pytest.approx(free)
    assert f"({y.sum()}/{np.sum(~y)}) = {limit:.3f}" in exercises.intercept.explanation
    with pytest.raises(ValueError, match="multiclass"):
        LogisticRegression(solver="liblinear").fit(iris.X, iris.y)


def test_a_change_of_units():
    w, b = fit(hard.X / 10, hard.y, exercises.units.answer)
    assert np.append(w / 10, b) == pytest.approx(np.append(*fit(hard.X, hard.y, 1)))


@pytest.mark.parametrize("strength", [0.5, 2, 100])
def test_weight_decay_settles_on_the_fit_of_scikit_learn(strength):
    *_, yours, theirs = exercises.settle(exercises.decay_step.answer, strength).markdown.split("\n")
    assert yours.split("|")[2:] == theirs.split("|")[2:]
    assert "once your" in exercises.settle(lambda *_: ..., strength).markdown


def test_a_stronger_penalty_promises_no_more(says):
    weak, firm = (c3.LogisticRegression(C=C).fit(hard.X, hard.y) for C in (1, 0.1))
    weak, firm = weak.score(hard.X, hard.y), firm.score(hard.X, hard.y)
    assert firm > weak
    says(f"it is {weak:.2f} at $C = 1$, and {firm:.2f} at $C = 0.1$")
    xor = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [0, 0, 1, 1]
    assert c3.regularization_path(*xor, [0.1, 100])[0] == pytest.approx(0)  # ‖w‖ need not grow
    says("never shrinks", "never makes it smaller")


@pytest.mark.parametrize("seed", range(5))
def test_the_two_promises_hold_on_other_data(seed):
    random = np.random.RandomState(seed)
    X, y = random.randn(12, 1 + 2 * seed) * 3 + 1, np.arange(12) % 2
    W, b = c3.regularization_path(X, y, np.geomspace(1e-3, 1e3, 13))
    costs = [logistic_cost(X, y)(theta)[0] for theta in np.c_[W, b]]
    assert np.all(np.diff(np.linalg.norm(W, axis=1)) > -1e-9) and np.all(np.diff(costs) < 1e-9)


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize(
    "make, values",
    [
        (panels.touching, {}),
        (panels.touching, {"data": panels.REST}),
        (panels.stretch, {"length": 20}),
    ],
)
@pytest.mark.thorough
def test_labels_stay_inside_their_frame(make, values, narrow):
    panel = make()
    panel.narrow = narrow
    panel.set(**values)
    ax = panel.canvas.figure.axes[-1]
    corners = np.vstack([label.get_window_extent().corners() for label in ax.texts])
    assert all(ax.bbox.contains(*corner) for corner in corners)


def test_other_answers():
    assert all(exercises.units.check(C).status == "right" for C in (1e2, "100", "10^2"))
    assert all(exercises.units.check(C).status == "wrong" for C in (99.9, "1/100", True))

    def intercept(slope, limit):
        answer = eval(f"lambda b, n1, n0: ({slope}, {limit})", {"np": np, "s": c3.sigmoid})
        return exercises.intercept.check(answer).status

    slope = "n0 * s(b) - n1 * s(-b)"
    assert intercept(slope, "np.log(n1) - np.log(n0)") == "right"
    wrong = ("np.log10(n1 / n0)", "-0.825", "-abs(np.log(n1 / n0))")
    assert {intercept(slope, limit) for limit in wrong} == {"wrong"}


def test_other_steps():
    def in_place(w, b, X, y, eta, lam):
        errors = c3.sigmoid(X.dot(w) + b) - y
        w -= eta * (X.T @ errors + lam * w)
        return w, b - eta * sum(errors)

    def two_features(w, b, X, y, eta, lam):
        errors = c3.sigmoid(X[:, :2] @ w[:2] + b) - y
        return (1 - eta * lam) * w - eta * errors @ X, b - eta * errors.sum()

    def divides(w, b, X, y, eta, lam):
        new_w, new_b = in_place(w, b, X, y, eta, 0)
        return new_w / (1 + eta * lam), new_b

    statuses = [
        exercises.decay_step.check(step).status for step in (in_place, two_features, divides)
    ]
    assert statuses == ["right", "wrong", "wrong"]


def test_under_liblinear_a_stronger_penalty_can_lengthen_w(says):
    X, y = [[2], [4]] * 4, [1] * 6 + [0] * 2
    weak, strong = (
        abs(LogisticRegression(C=C, solver="liblinear", tol=1e-12).fit(X, y).coef_.item())
        for C in (1000, 1)
    )
    assert strong > 10 * weak
    says("can even grow as you lower $C$")


def test_a_number_in_words():
    assert exercises.units.check("a hundred").status == "right"
    assert exercises.units.check("a hundredth").status == "wrong"


def two_points(w):
    """The cost of the lesson's two points, and its slope, with b = 0."""
    value, gradient = logistic_cost(np.array([[1.0], [-1]]), np.array([1, 0]))(np.array([w, 0.0]))
    return value, gradient[0]


def test_the_table_of_two_points(says):
    for w in (0, 1, 2, 4):
        cost, penalty = two_points(w)[0], w**2 / 2
        says(f"| {w} | {c3.sigmoid(w):.2f} | {cost:.2f} | {penalty:g} | {cost + penalty:.2f} |")
    says(
        "= {:.1f}, {:.1f} and {:.1f}.".format(
            *(10 * two_points(w)[0] + w**2 / 2 for w in (1, 2, 4))
        )
    )


def test_a_step_and_a_posterior_for_the_two_points(says, holds):
    holds(f"(0.88 - 1)(1) + (0.12 - 0)(-1) = {two_points(2)[1]:.2f}")
    (w,), _ = exercises.decay_step.answer(
        np.array([2.0]), 0, np.array([[1], [-1]]), np.array([1, 0]), 0.1, 1
    )
    holds(rf"2 - 0.1\,(-0.24 + 2) = {w:.3f}")
    holds(rf"0.9 \cdot 2 + 0.024 = {w:.3f}")
    small, large = (np.exp(-two_points(w)[0]) for w in (1, 4))
    says(f"{small:.2f} for $w = 1$, and {large:.2f} for $w = 4$")
    holds(f"{0.9 * small:.2f} + {0.1 * large:.2f} = 0.58")


def test_cross_validation_chooses_a_middle_C(says):
    Cs = [0.01, 0.1, 1, 10, 100, 1000]
    models = [LogisticRegression(C=C, solver="newton-cg", tol=1e-10) for C in Cs]
    scores = [cross_val_score(m, hard.X, hard.y, scoring="neg_log_loss").mean() for m in models]
    says(f"for C in {Cs}:", f"$C = {Cs[np.argmax(scores)]}$ is the best")


def test_the_two_curves_labels_are_clear_of_each_other_and_of_the_dots():
    panel = panels.stretch()
    for length in (0.5, 1, 3, 20):
        panel.set(length=length)
        ax = panel.canvas.figure.axes[1]
        first, second = (label.get_window_extent() for label in ax.texts)
        assert not first.overlaps(second)
        for curve in ax.lines:
            dot = ax.transData.transform(curve.get_xydata()[-1])
            assert min(first.x0, second.x0) > dot[0] + curve.get_markersize()


def test_only_the_exercises_own_check_counts_as_solving_it(tmp_path, monkeypatch):
    """The exports run this cell on the solution, in the course's folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".chapter3.json").touch()
    exercises.settle(exercises.decay_step.answer, lam=2)
    assert not (tmp_path / ".chapter3-solved").exists()
