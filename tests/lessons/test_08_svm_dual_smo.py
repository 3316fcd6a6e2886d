import re
from itertools import product

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.algorithms.smo import PATIENCE, smo_steps
from chapter3lib.exercises import svm_dual_smo as exercises
from chapter3lib.live import attempt
from chapter3lib.panels import svm_dual_smo as panels
from tests.formulas import parse
from tests.panels.test_scripts import check_script

easy = c3.datasets.easy_pair()


def primal(X, t, on_b=0):
    A = -t[:, None] * np.c_[X, np.ones(len(t))]
    return c3.solve_qp(np.diag([1, 1, on_b]), np.zeros(3), A, -np.ones(len(t)))


def dual(X, t):
    n = len(t)
    return c3.solve_qp(np.outer(t, t) * (X @ X.T), -np.ones(n), -np.eye(n), np.zeros(n), [t], [0])


def history(X, t):
    return [(s.alpha, s.pair, s.objective) for s in smo_steps(X @ X.T, t, np.inf, 1e-6)]


@pytest.mark.parametrize("data", [easy, panels.one_more_flower()])
def test_three_ways_reach_scikit_learns_optimum(data):
    X, t = data.X, data.t
    first, second = primal(X, t), dual(X, t)
    *_, third = smo_steps(X @ X.T, t, np.inf, 1e-6)
    theirs = SVC(kernel="linear", C=1e10, tol=1e-8).fit(X, t)
    w = (second.x * t) @ X
    b = np.mean((t - X @ w)[second.x > 1e-8])
    for line in (first.x, np.r_[w, b], np.r_[third.beta @ X, third.b]):
        assert line == pytest.approx(np.r_[theirs.coef_[0], theirs.intercept_], rel=1e-5)
    for optimum in (first.objective, -second.objective, third.objective):
        assert optimum == pytest.approx(np.sum(theirs.coef_**2) / 2, rel=1e-5)


def test_the_counts_and_the_examples(says):
    n, zeros = len(easy.t), np.sum(dual(easy.X, easy.t).x < 1e-8)
    says(f"{zeros} of the {n} multipliers", f"{8 * 100_000**2 // 10**9} GB for 100,000 rows")
    says("$w = ({:.3f}, {:.3f})$".format(*primal(easy.X, easy.t, on_b=1).x[:2]))
    X, t = np.array([[1.0, 0], [1, 1], [-1, 0]]), np.array([1, 1, -1])
    assert t * (np.c_[X, np.ones(3)] @ primal(X, t).x) == pytest.approx(1)
    says(r"\alpha = ({:g}, {:g}, {:g})".format(*history(X, t)[-1][0]))


def test_two_flowers_give_the_same_line(says):
    kept = dual(easy.X, easy.t).x > 1e-8
    says(f"has {len(kept)} flowers. Keep only the {kept.sum()} with rings")
    assert primal(easy.X[kept], easy.t[kept]).x == pytest.approx(primal(easy.X, easy.t).x)


def test_a_step_needs_two_rows_of_the_gram_matrix(says):
    says(r"each $g_k$ by $-\delta\,(G_{ik} - G_{jk})$")
    G, path = easy.X @ easy.X.T, history(easy.X, easy.t)
    for (before, (i, j), _), (after, _, _) in zip(path, path[1:]):
        moved = (after - before) * easy.t
        assert -easy.X @ (moved @ easy.X) == pytest.approx(-moved[i] * (G[i] - G[j]))


def test_identical_flowers_leave_the_dual_no_top(says):
    says(r"so $D = 2\alpha$")
    hard = c3.datasets.hard_pair()
    twins = (hard.X[:, None] == hard.X).all(axis=2) & (hard.t[:, None] != hard.t)
    alpha = 1000.0 * np.isin(np.arange(len(hard.t)), np.argwhere(twins)[0])
    w = (alpha * hard.t) @ hard.X
    assert alpha @ hard.t == 0 and alpha.sum() - w @ w / 2 == pytest.approx(2000)


def test_a_step_by_hand(says, read):
    panel, path = panels.one_step(), history(easy.X, easy.t)
    tops = []
    for alpha, (i, j), _ in path[5:7]:
        g = easy.t - easy.X @ ((alpha * easy.t) @ easy.X)
        tops.append((g[i] - g[j]) / np.sum((easy.X[i] - easy.X[j]) ** 2))
    says(rf"top is at $\delta = {tops[0]:.2f}$", f"it is at {tops[1]:.2f}, but both")
    says(f"reach zero at {alpha[i]:.2f}.")
    assert alpha[i] == pytest.approx(alpha[j]) and not path[7][0][[i, j]].any()
    top = read(panel, delta=tops[0])
    assert top["allowed"] == "yes" and top["gain in D"] == f"{path[6][2] - path[5][2]:.3f}"
    assert read(panel, step=7, delta=0.19)["allowed"] == "yes"
    assert read(panel, step=7, delta=0.2)["allowed"] != "yes"


def test_the_solver_panel(says, read):
    panel, path = panels.solver(), history(easy.X, easy.t)
    touched = np.any([alpha for alpha, _, _ in path], axis=0).sum()
    says(
        f"finishes in {len(path) - 1} steps, and changes the multipliers of only {touched} flowers"
    )
    assert path[0][1] == (easy.t.argmax(), easy.t.argmin())
    assert np.all(np.diff([D for _, _, D in path]) > 0)
    for step in (1, 7, 8):
        shown = read(panel, step=step)
        assert shown["dual D"] == f"{path[step][2]:.5f}" and shown["Σαt"] == "0.000"
    slow = read(panel, data="one more flower", step=PATIENCE - 1)
    assert slow["points with α > 0"] == "4 of 67"
    says(f"After {PATIENCE - 1} steps the violation is still {slow['KKT violation']}")
    panel.set(step=PATIENCE)
    assert panel.readout.note.startswith(f"Finished at step {PATIENCE}")
    read(panel, data="hard pair", step=60)
    assert "gives up" in panel.readout.note


@pytest.mark.thorough
def test_a_run_cut_short_is_not_called_inseparable(monkeypatch, read):
    monkeypatch.setattr(panels, "LAST_SHOWN", 20)
    monkeypatch.setattr(panels, "MOST_STEPS", 20)
    panel = panels.solver()
    assert read(panel, data="one more flower", step=20)["below the optimum"] == "–"
    assert "still rising after 20 steps" in panel.readout.note and panel.readout.code == ""


def test_the_exercises_agree_with_the_solver():
    X, t, path = easy.X, easy.t, history(easy.X, easy.t)
    for (alpha, pair, _), (after, _, _) in zip(path, path[1:]):
        assert exercises.step.answer(alpha, X, t, *pair) == pytest.approx(after)
    kinds = set()
    for alpha, rows, labels, i, j in exercises.step.cases():
        after = exercises.step.answer(alpha, rows, labels, i, j)
        D = [a.sum() - np.sum(((a * labels) @ rows) ** 2) / 2 for a in (alpha, after)]
        assert after.min() >= 0 and after @ labels == pytest.approx(0)
        blocked = (labels[i] < 0 and alpha[i] == 0) or (labels[j] > 0 and alpha[j] == 0)
        assert D[1] == D[0] if blocked else D[1] > D[0]
        kinds |= set() if blocked else {(labels[i], labels[j], after[i] == 0, after[j] == 0)}
    for t_i, t_j in product((-1, 1), repeat=2):  # free, clipped by i, and clipped by j
        assert (t_i, t_j, False, False) in kinds
        assert ((t_i, t_j, True, False) in kinds) == (t_i < 0)
        assert ((t_i, t_j, False, True) in kinds) == (t_j > 0)
    best = path[-1][0]
    assert best[best > 0] == pytest.approx([path[-1][2]] * 2)
    assert history(2 * X, t)[-1][0] == pytest.approx(exercises.doubled.answer * best)
    alpha, w, b = exercises.two_points.answer(X[18], X[39])
    assert np.r_[alpha, w, b] == pytest.approx(np.r_[best[18], primal(X, t).x])


@pytest.mark.thorough
def test_support_vectors_need_not_be_few(says):
    says("With 1,000 features of pure noise, all 66 would")
    for seed in range(5):
        noise = np.random.RandomState(seed).randn(66, 1000)
        assert len(c3.SVC(kernel="linear", C=np.inf).fit(noise, easy.y).support_) == 66


def test_the_dual_has_no_top_exactly_when_no_line_separates(says):
    says("Whenever no line separates the classes, the dual has no maximum")
    random, t, seen = np.random.RandomState(0), np.array([1, 1, 1, -1, -1, -1]), set()
    for _ in range(20):
        rows = t[:, None] * np.c_[random.randn(6, 2), np.ones(6)]
        separable = linprog(np.zeros(3), -rows, -np.ones(6), bounds=(None, None)).status == 0
        # Along an α ≥ 0 with w = 0 and Σαt = 0, D = Σα rises for ever.
        assert (linprog(-np.ones(6), A_eq=rows.T, b_eq=np.zeros(3)).status == 3) != separable
        seen.add(separable)
    assert seen == {True, False}


def test_a_cap_leaves_the_hard_margin_only_if_it_is_above_every_alpha(says):
    says(r"a limit above every $\alpha$ gives the hard margin")
    for size in (1, 1e-3):
        hard = c3.SVC(kernel="linear", C=np.inf, tol=1e-8).fit(size * easy.X, easy.y)
        for share in (0.9, 1.1):
            C = share * hard.dual_coef_.max()
            soft = c3.SVC(kernel="linear", C=C, tol=1e-8).fit(size * easy.X, easy.y)
            assert np.allclose(soft.coef_, hard.coef_) == (share > 1)


@pytest.mark.thorough
def test_a_fit_is_offered_only_where_there_is_one(capsys):
    panel = panels.solver()
    model = eval(panel.readout.code, {"c3": c3, "np": np, "X": easy.X, "y": easy.y})
    assert model.coef_[0] == pytest.approx(primal(easy.X, easy.t).x[:2])
    overlapping = panel.values["points"].moved(39, (0.2, 0.2))
    for state in ({"points": overlapping}, {"data": "hard pair"}):
        for step in (0, 30, 60):
            panel.set(step=step, **state)
            assert panel.readout.code == "" and ".fit(" not in panel.script()
            check_script(panel, capsys)


def a_step(clip, curvature=lambda u: u @ u):
    """A learner's step, written with β. `clip(δ, αᵢ, αⱼ, tᵢ, tⱼ)` gives the size taken."""

    def smo_step(alpha, X, t, i, j):
        beta = alpha * t
        g = t - X @ X.T @ beta
        delta = clip((g[i] - g[j]) / curvature(X[i] - X[j]), alpha[i], alpha[j], t[i], t[j])
        beta[i] += delta
        beta[j] -= delta
        return list(beta * t)

    return smo_step


def clipped(d, a_i, a_j, t_i, t_j):
    return min(d, a_i if t_i < 0 else np.inf, a_j if t_j > 0 else np.inf)


@pytest.mark.parametrize(
    "answer, words",
    [
        (a_step(clipped), "Right"),
        (a_step(lambda d, *_: d), "Clip δ before"),
        (a_step(lambda d, *_: max(d, 0)), "Clip δ before"),
        (a_step(lambda d, a, b, s, t: min(d, a) if s < 0 else d), "not when αⱼ does"),
        (a_step(lambda d, a, b, s, t: min(d, b) if t > 0 else d), "not when αᵢ does"),
        (a_step(lambda d, a, b, s, t: min(d, a, b)), "Only an α that shrinks"),
        (a_step(lambda d, a, b, s, t: min(d, a) if s < 0 else min(d, b) if t > 0 else d), "Not"),
        (a_step(lambda d, a, b, s, t: min(d, b) if t > 0 else min(d, a) if s < 0 else d), "Not"),
        (a_step(lambda d, a, b, s, t: clipped(d, a, b, s, t) if s == t else d), "Not"),
        (a_step(lambda d, a, b, s, t: clipped(d, a, b, s, t) if s != t else d), "Not"),
        (a_step(lambda *case: min(clipped(*case), 1)), "Not"),
        (a_step(lambda d, *rest: d if d == clipped(d, *rest) else 0), "Not"),
        (a_step(clipped, np.linalg.norm), "Not"),
        (a_step(clipped, lambda u: u[:2] @ u[:2]), "Not"),
    ],
)
def test_steps_that_a_learner_might_write(answer, words):
    feedback = exercises.step.check(answer)
    assert words in feedback.markdown.partition("\n")[0]
    assert (feedback.status == "right") == (words == "Right")


def test_other_answers_that_a_learner_might_give():
    for right in ("1/4", "a quarter", "¼", np.array([0.25]), "25%", "divided by 4"):
        assert exercises.doubled.check(right).status == "right"
    for wrong in (0.2, 0.3, -0.25, "1/2", "a half", "divided by 2"):
        assert exercises.doubled.check(wrong).status == "wrong"

    def formulas(length, b):
        def two_points(plus, minus):
            alpha = 2 / length(plus - minus) ** 2
            w = alpha * (plus - minus)
            return [alpha, list(w), b(w, plus, minus)]

        return exercises.two_points.check(two_points).status

    assert formulas(np.linalg.norm, lambda w, p, m: -w @ (p + m) / 2) == "right"
    assert formulas(np.linalg.norm, lambda w, p, m: -1 - w @ m) == "right"
    assert formulas(np.linalg.norm, lambda w, p, m: 1 - w @ m) == "wrong"
    assert formulas(lambda u: np.linalg.norm(u[:2]), lambda w, p, m: 1 - w @ p) == "wrong"


def test_the_learners_step_trains_the_svm(capsys):
    panel = panels.your_step(a_step(clipped))
    shown = panel.readout.numbers
    assert shown["your D"] == shown["reference D"] == f"{primal(easy.X, easy.t).objective:.5f}"
    assert "trains the SVM in 8 steps" in panel.readout.note and panel.message == ""
    check_script(panel, capsys)
    assert "_smo_step" not in panel.listing  # Show code does not give the exercise away


def test_a_step_without_its_clip_leaves_the_box(says, read):
    panel = panels.your_step(a_step(lambda d, *_: d))
    shown = panel.readout.numbers
    assert shown == panels.train_with(exercises._unclipped, 10)[1]  # the lesson's picture
    says(f"minimum, {float(shown['reference D']):.3f},", f"ends at {float(shown['your D']):.3f}")
    assert panel.readout.note.startswith("At step 7 an α goes below 0")
    side = panel.canvas.figure.axes[1]
    below = [line.get_ydata() for line in side.lines if min(line.get_ydata()) < -0.1]
    assert len(below) == 2 and all(side.get_ylim()[0] < a[7] == a[-1] < -0.1 for a in below)
    early = read(panel, step=6)
    assert early["your D"] == early["reference D"] and "So far" in panel.readout.note


@pytest.mark.thorough
def test_the_learners_panel_names_other_slips():
    assert "Σαt is no longer 0" in panels.your_step(exercises._alone).readout.note
    halved = panels.your_step(a_step(lambda *case: clipped(*case) / 2))
    assert halved.readout.note.startswith("At step 1 your α's are allowed, but")
    assert "At step 1" in panels.your_step(lambda alpha, *_: alpha).readout.note


def endless(*_):
    while True:
        pass


@pytest.mark.thorough
@pytest.mark.parametrize(
    "function, words",
    [
        (lambda *_: ..., "not written yet"),
        (lambda alpha, *_: alpha[99], "IndexError"),
        (lambda alpha, *_: alpha[:2], "shape (2,)"),
        (lambda alpha, *_: alpha / 0, "NaN"),
        (lambda alpha, *_: alpha + 1e200, "too large"),
        (endless, "Does a loop never end?"),
    ],
)
def test_a_broken_step_gets_a_message_and_the_ghost(function, words, monkeypatch):
    if function is endless:
        monkeypatch.setattr(attempt, "SECONDS", 0.1)
    panel = panels.your_step(function)
    assert words in panel.message and not panel.failed
    assert panel.readout.numbers["your D"] == "–" != panel.readout.numbers["reference D"]


# Three symbolic points of two features.
x, t, a = sp.Matrix(3, 2, sp.symbols("x:6")), sp.symbols("t:3"), sp.symbols("a:3")
w, b = sp.symbols("w:2"), sp.Symbol("b", real=True)


def in_feature(latex, k):
    """The LaTeX with its sums written out, and each vector replaced by its entry k (None: 0)."""
    latex = re.sub(r"\^\{\((\w)\)\}", r"_\1", latex)
    total, wk = 0, 0 if k is None else w[k]
    for term in re.split(r" (?=[+-] )(?![^()]*\))(?![^(]*\([^()]*\)[^(]*\))", latex):
        indices = re.findall(r"\\sum_(\w)", term)
        for rows in product(range(3), repeat=len(indices)):
            names = {"w": wk, "norm_w": wk}
            for index, r in zip(indices, rows):
                values = {"alpha": a[r], "t": t[r], "beta": a[r] * t[r]}
                values["x"] = 0 if k is None else x[r, k]
                names |= {f"{name}_{index}": value for name, value in values.items()}
            total += parse(re.sub(r"\\sum_\w", " ", term), **names)
    return total


def test_from_the_lagrangian_to_the_dual(says):
    def shown(latex):
        """A dot product is a sum over the features; the other terms must count only once."""
        says(latex)
        return sp.expand(in_feature(latex, 0) + in_feature(latex, 1) - in_feature(latex, None))

    half = r"\tfrac12\lVert w\rVert^2"
    L = shown(half + r" - \sum_i \alpha_i\,(t_i\,(w \cdot x^{(i)} + b) - 1)")
    assert (
        shown(
            half
            + r" - w \cdot \sum_i \alpha_i t_i x^{(i)} - b \sum_i \alpha_i t_i + \sum_i \alpha_i"
        )
        == L
    )
    assert L.diff(b) == shown(r"-\sum_i \alpha_i t_i")
    slope, pull = r"w - \sum_i \alpha_i t_i x^{(i)}", r"\sum_i \alpha_i t_i x^{(i)}"
    says(slope, f"w = {pull}")
    assert all(L.diff(w[k]) == in_feature(slope, k) for k in range(2))
    bottom = {w[k]: in_feature(pull, k) for k in range(2)}
    D = shown(
        r"\sum_i \alpha_i - \tfrac12\sum_i\sum_j \alpha_i\alpha_j\,t_i t_j\; x^{(i)} \cdot x^{(j)}"
    )
    for form in (
        L - b * L.diff(b),
        shown(half + r" - w \cdot w + \sum_i \alpha_i"),
        shown(r"\sum_i \alpha_i - " + half),
        shown(r"\sum_i t_i \beta_i - " + half).subs({label**2: 1 for label in t}),
    ):
        assert sp.expand(form.subs(bottom) - D) == 0


def test_the_closed_form_step(formula, says):
    beta, delta = sp.Matrix(sp.symbols("beta:3")), sp.Symbol("delta", real=True)
    pull, u = x.T * beta, (x[0, :] - x[1, :]).T
    D = beta.dot(t) - pull.dot(pull) / 2
    gain = D.subs({beta[0]: beta[0] + delta, beta[1]: beta[1] - delta}, simultaneous=True) - D
    says(r"g_i = t_i - w \cdot x^{(i)}")
    g = [t[r] - pull.dot(x[r, :]) for r in range(2)]
    assert all(sp.expand(D.diff(beta[r]) - g[r]) == 0 for r in range(2))
    names = {"t_i": t[0], "t_j": t[1], "g_i": g[0], "g_j": g[1], "norm_u": sp.sqrt(u.dot(u))}
    names |= {"w": pull.dot(u), "u": 1}  # w occurs only in the dot product w·u
    bend = r" - \tfrac12\delta^2\lVert u\rVert^2"
    for line in (r"\delta\,(t_i - t_j) - \delta\, w \cdot u", r"\delta\,(g_i - g_j)"):
        assert sp.expand(formula(line + bend, **names) - gain) == 0
    slope = formula(r"g_i - g_j - \delta\lVert u\rVert^2", **names)
    assert sp.expand(gain.diff(delta) - slope) == 0
    assert slope.subs(delta, formula(r"\frac{g_i - g_j}{\lVert u\rVert^2}", **names)) == 0


def test_many_points_may_lie_on_the_margin_lines_with_few_support_vectors(says):
    says("They need not be few")
    X = np.c_[np.repeat([1, -1], 50), np.tile(np.linspace(0, 1, 50), 2)]
    model = c3.SVC(kernel="linear", C=np.inf).fit(X, X[:, 0])
    assert model.decision_function(X) == pytest.approx(X[:, 0]) and len(model.support_) == 2


def test_the_two_points_by_hand(says, formula, holds):
    X, labels = np.array([[1, 1], [5, 1]]), np.array([-1, 1])
    w1, w2, a1, a2, alpha = sp.symbols("w_1 w_2 alpha_1 alpha_2 alpha", real=True)
    L = formula(
        r"\tfrac12(w_1^2 + w_2^2) + \alpha_1(1 + w_1 + w_2 + b) + \alpha_2(1 - 5w_1 - w_2 - b)"
    )
    assert sp.expand(L - (w1**2 + w2**2) / 2 - (1 - labels * (X @ [w1, w2] + b)) @ [a1, a2]) == 0
    assert L.diff(b) == formula(r"\alpha_1 - \alpha_2")
    assert L.diff(w1) == formula(r"w_1 + \alpha_1 - 5\alpha_2")
    assert L.diff(w2) == formula(r"w_2 + \alpha_1 - \alpha_2")
    D = holds(r"8\alpha^2 + 2\alpha - 16\alpha^2 = 2\alpha - 8\alpha^2")
    assert sp.expand(L.subs({a1: alpha, a2: alpha, w1: 4 * alpha, w2: 0}) - D) == 0
    terms = r"8\alpha^2", r"\alpha(1 + 4\alpha + b)", r"\alpha(1 - 20\alpha - b)"
    assert sp.expand(sum(map(formula, terms)) - D) == 0
    assert D.diff(alpha) == formula(r"2 - 16\alpha")
    best = dual(X, labels)
    assert best.x == pytest.approx([1 / 8] * 2)
    assert exercises.step.answer(np.zeros(2), X, labels, 1, 0) == pytest.approx(best.x)
    says(r"zero at $\alpha = 1/8$", f"$D = {-best.objective:g}$", r"\delta^* = 2/16 = 1/8")
    holds(f"1 - 2.5 = {primal(X, labels).x[2]:g}")
