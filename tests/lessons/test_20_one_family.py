import numpy as np
import pytest
import sympy as sp
from scipy.integrate import quad
from scipy.optimize import minimize
from scipy.stats import binom, multivariate_normal, ncx2, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.exercises import one_family as exercises
from chapter3lib.panels import one_family as panels
from tests.formulas import is_zero, sigma, symbols

P, t, z = symbols("P t z")
KS = np.arange(1, 20, 2)


@pytest.fixture(scope="module")
def lesson(cells):
    """The lesson's own `losses` and `sample`."""
    names = {"np": np}
    for start, end in [("losses = {", "\n\n"), ("def sample", "\n\n\n")]:
        (cell,) = [cell for cell in cells if cell.source.startswith(start)]
        exec(cell.source.partition(end)[0], names)
    return names


def true_error(model, spread, count):
    return panels.bayes_error(spread) + panels.extra_error(model, spread, count)


def error(name, n, spread=1):
    return panels.true_error(name, panels.rows_for(name, n), spread)[0]


def test_the_table_the_code_and_the_panel_have_the_same_losses(lesson, formula, says):
    tz = np.linspace(-3, 3, 20)
    for name, latex in [("squared", r"\tfrac12(1 - tz)^2"), ("log", r"\log(1 + e^{-tz})")]:
        assert sp.lambdify(z, formula(latex, t=1))(tz) == pytest.approx(lesson["losses"][name](tz))
    says(r"\max(0, -tz)", r"\max(0, 1 - tz)")
    assert all(is_zero((1 - sign * z) ** 2 - (z - sign) ** 2) for sign in (-1, 1))
    for name, loss in panels.LOSSES.items():
        assert loss(tz) == pytest.approx(lesson["losses"][name](tz))
        slopes = (loss(tz + 1e-6) - loss(tz - 1e-6)) / 2e-6
        assert panels.pull(name, tz) == pytest.approx(-slopes, abs=1e-6)


def test_three_points_by_hand(lesson, says):
    tz = np.array([2, 0.5, -1])
    for name in panels.LOSSES:
        digits = 2 if name == "log" else 3
        rows = [lesson["losses"][name](tz)]
        if name != "perceptron":
            rows.append(panels.pull(name, tz))
        for row in rows:
            says("| {:g} | {:g} | {:g} |".format(*row.round(digits)).replace("-", "−"))


def test_two_values_of_x_by_hand(says):
    chance = np.array([0.2, 0.7])
    joint = np.array([1 - chance, chance]) / 2
    priors = joint.sum(axis=1)
    lowest = exercises.bayes_error.answer(joint / priors[:, None], priors)
    says("| 1 | 0.2 | **0.2** | 0.8 |", "| 2 | 0.7 | 0.7 | **0.3** |", f"R^* = {lowest:g}$")
    first, second = nearest = 2 * chance * (1 - chance)
    says(f"there is {first:g}", f"({first:g} + {second:g})/2 = {nearest.mean():g}")
    says(rf"{lowest:g} \le {nearest.mean():g} \le {2 * lowest * (1 - lowest):g}")


def test_ten_rows_and_two_densities_by_hand(lesson, says):
    for score in (1, 2.2, 4):
        one, zero = lesson["losses"]["log"](np.array([score, -score]))
        says(f"| {score} | {one:.3f} | {zero:.3f} | {0.9 * one + 0.1 * zero:.3f} |")
    says(rf"\sigma(2.2) = {c3.sigmoid(2.2):.2f}")
    f_0, f_1 = norm.pdf(1, [-1, 1])
    says(f"is {f_1:.3f}, and class 0's is {f_0:.3f}")
    says(rf"\log {f_1 / f_0:.1f} = {np.log(f_1 / f_0):.1f}")


def test_one_optimizer_stands_in_for_three_classes():
    hard = c3.datasets.hard_pair()
    models = RidgeClassifier(), LogisticRegression(tol=1e-8), SVC(kernel="linear", tol=1e-8)
    for loss, model in zip(panels.LOSSES.values(), models):

        def objective(theta, loss=loss):
            return loss(hard.t * (hard.X @ theta[:2] + theta[2])).sum() + theta[:2] @ theta[:2] / 2

        ours = minimize(objective, np.ones(3), method="Nelder-Mead", tol=1e-8).x
        model.fit(hard.X, hard.y)
        assert ours == pytest.approx(np.append(model.coef_, model.intercept_), abs=1e-3)


def test_adaline_has_the_squared_loss_boundary_with_half_the_weights(says):
    says("the same boundary as least squares with no penalty, but its weights are half as large")
    hard = c3.datasets.hard_pair()
    ours, plain = (m.fit(hard.X, hard.y) for m in (c3.Adaline(), RidgeClassifier(alpha=1e-9)))
    assert ours.coef_.ravel() == pytest.approx(plain.coef_.ravel() / 2, abs=2e-3)
    scores = plain.decision_function(hard.X)
    assert 2 * ours.decision_function(hard.X) == pytest.approx(scores, abs=5e-3)


@pytest.mark.parametrize("loss", ["squared", "log", "hinge"])
def test_w_is_the_sum_of_the_pulls(loss, says):
    says(r"w = C \sum_i \mathrm{pull}_i\; t_i x^{(i)}")
    data = panels.clouds()
    for C in (0.01, 1, 100):
        for star in [(3, 0), (16, -6), (-7, 0), (-8, 7.5), (0, 0)]:
            (X, y, w, _, _, pulls), _ = panels.fit_with_star(data.X, data.y, loss, C, star)
            assert w == pytest.approx(C * (pulls * (2 * y - 1)) @ X, abs=1e-5)
            assert loss == "squared" or 0 <= pulls.min() <= pulls.max() <= 1 + 1e-9


def test_the_hinges_corner_and_the_perceptrons_useless_minimum(says):
    says("the pull can be anything from 0 to 1", "$w = 0$, $b = 0$ is already a minimum")
    data = panels.clouds()
    (*_, tz, pulls), _ = panels.fit_with_star(data.X, data.y, "hinge", 1, (3, 0))
    between = (pulls > 1e-6) & (pulls < 1 - 1e-6)
    assert between.any() and tz[between] == pytest.approx(1, abs=1e-6)
    loss = panels.LOSSES["perceptron"]
    assert loss(0) == loss(panels.TZ).min()


def test_the_outlier(says, read):
    panel, own, wrong = panels.outlier(), {}, {}
    for loss in panels.LOSSES:
        before = read(panel, loss=loss)
        assert before["other points wrong"] == "0 of 20"
        panel.set(star=(16, -6))
        own[loss] = panel.readout.numbers
        assert "zoom out" in panel.readout.note
        panel.set(star=(-7, 0))
        wrong[loss] = panel.readout.numbers
        assert wrong[loss]["w"] != before["w"]
        if loss != "squared":
            assert own[loss]["star's pull"] == "0.00"
            assert own[loss]["other points wrong"] == "0 of 20"
            assert eval(own[loss]["w"]) == pytest.approx(eval(before["w"]), abs=0.025)
    assert "epoch 100" in panel.readout.note and float(own["squared"]["star's pull"]) < 0
    says("can even swap the two sides")
    assert "swapped" in panel.readout.note
    assert int(wrong["perceptron"]["other points wrong"].split()[0]) > 15
    for C, dashed in [(1, True), (0.01, False)]:
        read(panel, C=C)
        assert ("dashed" in panel.readout.note) == dashed
    says(f"until {own['squared']['other points wrong'].split()[0]} of the other 20")
    says("a pull of " + wrong["squared"]["star's pull"])
    says(f"falls from {eval(own['hinge']['w'])[0]} to {eval(wrong['hinge']['w'])[0]}")
    assert wrong["hinge"]["other points wrong"] == "0 of 20"
    read(panel, wide=True, star=(16, -6))
    assert "zoom out" not in panel.readout.note
    assert panel.canvas.scene[0].lines[-1].get_xydata().tolist() == [[16, -6]]


def test_what_each_loss_estimates(formula, holds, lesson):
    mean = formula(r"P \log(1 + e^{-z}) + (1 - P) \log(1 + e^{z})")
    slope = holds(r"-P\,\sigma(-z) + (1 - P)\,\sigma(z) = \sigma(z) - P")
    holds(r"\sigma(-z) = 1 - \sigma(z)")
    assert is_zero(mean.diff(z) - slope)
    scores = np.linspace(-5, 5, 10_001)
    for p in (0.02, 0.3, 0.49, 0.51, 0.9):
        aims = {"log": c3.logit(p), "squared": 2 * p - 1, "hinge": np.sign(p - 0.5)}
        for name, aim in (aims | {"perceptron": 0}).items():
            loss = lesson["losses"][name]
            best = scores[np.argmin(p * loss(scores) + (1 - p) * loss(-scores))]
            assert best == pytest.approx(aim, abs=1e-3)


def test_two_gaussians_give_a_sigmoid(formula, holds):
    x, distance, pi_0, pi_1 = symbols("x_1 Delta pi_0 pi_1")
    bell = formula("e^{-(x_1 - c)^2/2}")
    f = {f"f_{k}": bell.subs(symbols("c"), (2 * k - 1) * distance / 2) for k in (0, 1)}
    posterior = formula(r"\frac{\pi_1 f_1}{\pi_1 f_1 + \pi_0 f_0}")
    holds(r"\frac{P}{1 - P} = \frac{\pi_1 f_1}{\pi_0 f_0}", P=posterior)
    score = holds(
        r"\log\frac{\pi_1 f_1}{\pi_0 f_0} = \log\frac{\pi_1}{\pi_0} - \frac{(x_1 - \Delta/2)^2}{2}"
        r" + \frac{(x_1 + \Delta/2)^2}{2} = \Delta \cdot x_1 + \log\frac{\pi_1}{\pi_0}",
        **f,
    )
    at = {x: 0.7, distance: 3, pi_0: 0.8, pi_1: 0.2}
    bells = norm.pdf(0.7, [-1.5, 1.5]) * [0.8, 0.2]
    assert float(sigma(score).subs(at)) == pytest.approx(bells[1] / bells.sum())


def test_the_prior_moves_the_boundary(says, read):
    panel = panels.two_gaussians()
    even, rare = read(panel), read(panel, prior=0.1)
    says(f"to $x_1 = {rare['boundary at x₁']}$", f"{rare['class 1 missed']} of class 1")
    says(f"falls from {even['Bayes error']} to {rare['Bayes error']}")
    says(f"would fall to {norm.cdf(-np.hypot(2, 2) / 2):.3f}", f"exceed {norm.cdf(1):.3f}")
    x = np.linspace(-12, 12, 24_001)
    for distance, prior in [(2, 0.1), (0.2, 0.99), (6, 0.5), (1, 0.7)]:
        table = norm.pdf(x, [[-distance / 2], [distance / 2]]) / 1000
        summed = exercises.bayes_error.answer(table, np.array([1 - prior, prior]))
        assert read(panel, distance=distance, prior=prior)["Bayes error"] == f"{summed:.3f}"


def test_lda_for_any_covariance(says):
    says(r"w = \Sigma^{-1}(c_1 - c_0)", r"\log\frac{\pi_1}{\pi_0} - w \cdot \frac{c_0 + c_1}{2}")
    random, y = np.random.RandomState(0), 1 * (np.arange(90) < 20)
    X = (random.randn(90, 3) + y[:, None]) @ random.randn(3, 3)
    centres = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    Sigma = (X - centres[y]).T @ (X - centres[y]) / 90
    w = np.linalg.solve(Sigma, centres[1] - centres[0])
    score = X @ w + np.log(20 / 70) - w @ centres.mean(axis=0)
    f_0, f_1 = (multivariate_normal(centre, Sigma).pdf(X) for centre in centres)
    assert score == pytest.approx(np.log(20 * f_1 / (70 * f_0)))
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert score == pytest.approx(lda.decision_function(X))
    says("its $w$ has the same direction as that of least squares with no penalty")
    squared = RidgeClassifier(alpha=1e-10).fit(X, y).coef_.ravel()
    assert squared / np.linalg.norm(squared) == pytest.approx(w / np.linalg.norm(w))


def test_the_floors_have_closed_forms(says, lesson):
    assert panels.bayes_error(1) == pytest.approx(norm.cdf(-1), abs=1e-5)
    centre, squared = np.array([-5 / 3, 0]), 16 / 9 + 8 / 3 * np.log(4)  # the circle
    on_it = centre + squared**0.5 * np.array([[1, 0], [0, 1], [-0.6, 0.8]])
    assert panels.log_odds(on_it, 2) == pytest.approx(0, abs=1e-12)
    exact = (ncx2.sf(squared, 2, 4 / 9) + ncx2.cdf(squared / 4, 2, 16 / 9)) / 2
    assert panels.bayes_error(2) == pytest.approx(exact, abs=1e-4)
    says(f"the Bayes error of {exact:.3f}")
    np.testing.assert_equal(lesson["sample"](50, 3), panels.sample(50, 3, 1))


@pytest.mark.thorough
@pytest.mark.parametrize("spread", [1, 2])
@pytest.mark.parametrize("name", panels.MODELS)
def test_the_grid_agrees_with_a_large_test_set(name, spread):
    model = panels.make_model(name, 100).fit(*panels.sample(100, 0, spread))
    counted = 1 - model.score(*panels.sample(40_000, 99, spread))  # its SD is 0.002
    assert true_error(model, spread, 600) == pytest.approx(counted, abs=0.012)
    assert true_error(model, spread, 20_000) == pytest.approx(counted, abs=0.006)


@pytest.mark.thorough
def test_who_reaches_the_floor(says, read):
    panel = panels.learning_curves()
    for n in (20, 200, 20_000):
        shown = read(panel, n=n)
        says(f"| {n:,} | {shown['1-NN']} | {shown['√n-NN']} | {shown['logistic']} |")
    assert shown["RBF SVM"] == "–" and "stops at 2,000" in panel.readout.note
    says(f"approach the Bayes error, {shown['Bayes error']}")
    says(f"fell by only {error('logistic', 200) - error('logistic', 20_000):.3f}")
    for name in panels.MODELS:
        errors = panels.error_curve(name, 1)[:, 1]
        if name in panels.SPECKLED:
            assert errors[4:] == pytest.approx(0.225, abs=0.007)
        else:
            assert errors[-1] == pytest.approx(norm.cdf(-1), abs=0.001)
        assert np.all(errors[:7] >= panels.error_curve("logistic", 1)[:7, 1])
    assert max(panels.effort(name, 10)[0] for name in panels.MODELS) == 20


def test_cover_and_hart(says, holds, formula, cells, capsys):
    chance = holds("P(1 - P) + (1 - P)P = 2P(1 - P)")
    r, at_x = symbols("r"), formula("2r(1 - r)")
    assert all(is_zero(at_x.subs(r, smaller) - chance) for smaller in (P, 1 - P))
    assert set(sp.solve(at_x - r)) == {0, sp.Rational(1, 2)}
    says(r"R^* \le R_1 = 2\,\mathbb E[r] - 2\,\mathbb E[r^2] \le 2R^*(1 - R^*)")
    for distance in (0.2, 1, 6, 2):

        def disagree(x, d=distance):
            return 2 * c3.sigmoid(d * x) * c3.sigmoid(-d * x) * norm.pdf(x, d / 2)

        limit, floor = quad(disagree, -10, 10)[0], norm.cdf(-distance / 2)
        assert floor < limit < 2 * floor * (1 - floor)
    says(f"R_1 = {limit:.3f}")
    (cell,) = [cell for cell in cells if "a grid over class 1" in cell.source]
    exec(cell.source, {"np": np, "c3": c3})
    assert capsys.readouterr().out.split("\n")[:2] == [
        f"Bayes error:  {floor:.3f}",
        f"1-NN's limit: {limit:.3f}",
    ]


@pytest.mark.thorough
def test_a_richer_model_beats_more_rows(says):
    says(f"has an error of {error('logistic', 100, 2):.2f}")
    says(f"is still at {error('logistic', 20_000, 2):.2f}")
    says(f"the SVM has {error('RBF SVM', 100, 2):.2f} on 100")
    assert error("RBF SVM", 100) > error("logistic", 100)
    assert max(error(name, 20_000, 2) for name in ("RBF SVM", "√n-NN")) < 0.188


@pytest.mark.thorough
def test_a_forest_shows_a_gap_near_the_floor(says):
    says("it shows a gap even when it is close to the Bayes error")
    X, y = panels.sample(1000, 0, 1)
    forest = RandomForestClassifier(40, random_state=0).fit(X, y)
    true = true_error(forest, 1, 2000)
    assert forest.score(X, y) > 0.99 and true - panels.bayes_error(1) < true / 4


def votes(X, y, queries):
    """KNN's predictions for every k at once."""
    order = ((queries[:, None] - X) ** 2).sum(axis=2).argsort(axis=1)
    return y[order].cumsum(axis=1)[:, KS - 1] > KS / 2


def tune(X, y, splits):
    return np.mean([(votes(X[a], y[a], X[b]) == y[b, None]).mean(axis=0) for a, b in splits], 0)


@pytest.mark.thorough
def test_the_optimism_of_a_tuned_score(says):
    folds, (spots, chance), results = c3.datasets.folds(), panels.grid(600, 1), []
    X, y = panels.sample(40, 7, 1)
    outer = list(folds.split(X, y))  # the labels, and so the folds, are the same for each seed
    inner = [list(folds.split(X[a], y[a])) for a, _ in outer]
    for seed in range(300):
        X, y = panels.sample(40, seed, 1)
        scores = tune(X, y, outer)
        nested = [
            tune(X, y, [(a, b)])[tune(X[a], y[a], splits).argmax()]
            for (a, b), splits in zip(outer, inner)
        ]
        true = np.where(votes(X, y, spots)[:, scores.argmax()], chance, 1 - chance).mean()
        results.append((scores.max(), true, np.mean(nested)))
    tuned, true, nested = np.transpose(results)
    says(
        f"averages {tuned.mean():.2f}. But the chosen model's true accuracy",
        f"averages only {true.mean():.2f}",
    )
    says(f"this averages {nested.mean():.2f}", f"its SD is {nested.std():.2f}")
    assert tuned.mean() > norm.cdf(1) + 0.015 and abs(nested.mean() - true.mean()) < 0.01
    X, y = panels.sample(40, 7, 1)
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": KS}, cv=folds).fit(X, y)
    assert search.best_score_ == tuned[7]
    assert cross_val_score(search, X, y, cv=folds).mean() == nested[7]


@pytest.mark.thorough
def test_the_exercises_hold_for_real_models():
    random = np.random.RandomState(0)
    side = np.arange(40_000) % 2
    X, y = random.randn(40_000, 1) + 20 * side[:, None], side ^ (random.rand(40_000) < 0.1)
    nearest = KNeighborsClassifier(1).fit(X[:20_000], y[:20_000])
    wrong = 1 - nearest.score(X[20_000:], y[20_000:])
    assert wrong == pytest.approx(exercises.flipped_labels.answer, abs=0.01)

    slope = sp.lambdify((P, z), (P * sp.exp(-z) + (1 - P) * sp.exp(z)).diff(z))
    assert slope(0.8, exercises.best_score.answer(0.8)) == pytest.approx(0, abs=1e-12)

    score, ks, fold = exercises.nested_score.cases()[2]
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=LeaveOneGroupOut())
    how = {"cv": list(LeaveOneGroupOut().split(fold, groups=fold)), "params": {"groups": fold}}
    theirs = cross_val_score(search, score.x[:, None], score.y, **how).mean()
    assert exercises.nested_score.answer(score, ks, fold) == pytest.approx(theirs)


def test_the_quiz_has_its_odds_right():
    assert round(1 / binom.cdf(5, 50, 0.16)) == 6 and round(binom.std(50, 0.16) / 50, 2) == 0.05
    assert "one test set in six" in exercises.quiz.markdown


def by_loops(score, settings, fold):
    total, names = 0, set(fold.tolist())
    for outer in names:

        def inner(setting, outer=outer):
            rests = {i: ~np.isin(fold, [outer, i]) for i in names - {outer}}
            return sum(score(setting, rest, fold == i) for i, rest in rests.items())

        total += score(max(settings, key=inner), fold != outer, fold == outer)
    return total / len(names)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("flipped_labels", 2 * 0.1 * 0.9, "Right"),
        ("best_score", lambda P: np.log(np.sqrt(P / (1 - P))), "Right"),
        ("best_score", c3.logit, "log-loss"),
        ("bayes_error", lambda f, priors: np.sort(f.T * priors)[:, :-1].sum(), "Right"),
        ("bayes_error", lambda f, priors: 1 - priors.max(), "Not yet"),
        ("nested_score", by_loops, "Right"),
        ("nested_score", lambda score, ks, fold: by_loops(score, ks[:1], fold), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))
