from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import sympy as sp
from scipy.stats import bernoulli

import chapter3lib as c3
from chapter3lib.algorithms.descent import descent_steps
from chapter3lib.algorithms.linear import with_ones
from chapter3lib.algorithms.logistic_cost import logistic_cost
from chapter3lib.exercises import log_likelihood as exercises
from chapter3lib.panels.log_likelihood import panels
from chapter3lib.panels.log_likelihood.panels import LOSSES, squared_error
from tests.formulas import is_zero, parse, sigma, symbols
from tests.panels.test_scripts import check_script

hard, widths = c3.datasets.hard_pair(), c3.datasets.widths()
labels = 1.0 * (hard.y == 2)
best = c3.LogisticRegression(C=np.inf).fit(hard.X, labels)
z, y, p, x, w, b, eta = symbols("z y phat x_j w_j b eta")
score = w * x + b
loss = -y * sp.log(p) - (1 - y) * sp.log(1 - p)

# Sums and products are checked on two examples, with symbols for all that they hold.
ys, ps, xs = symbols("y:2"), symbols("p:2"), symbols("x:2")
ROWS = [{"y_i": ys[i], "phat_i": ps[i], "x_ij": xs[i], "z_i": w * xs[i] + b} for i in range(2)]
MODEL = {ps[i]: sigma(w * xs[i] + b) for i in range(2)}
ELL = -sum(loss.subs({y: ys[i], p: ps[i]}) for i in range(2))


def over_rows(latex):
    """Read LaTeX in which one sum or product over i runs to the end."""
    for sign, combine in ((r"\sum_i", sp.Add), (r"\prod_i", sp.Mul)):
        if sign in latex:
            before, term = latex.split(sign)
            return parse(before + " S", S=combine(*(parse(term, **row) for row in ROWS)))
    raise AssertionError(latex)


@pytest.fixture(scope="module")
def table(cells):
    """The formulas in one column of the lesson's table that starts with `heading`."""
    text = "\n\n".join(cell.source for cell in cells)

    def table(heading, column=1):
        rows = text[text.index(f"| {heading}") :].split("\n\n")[0].splitlines()[2:]
        return [row.split("|")[column].strip(" $") for row in rows]

    return table


@pytest.fixture(scope="module")
def summed(says):
    def summed(latex, before=""):
        says(before + latex)
        return over_rows(latex)

    return summed


def slope(expression, along):
    """The derivative through the model, with σ(z) written as p̂ again."""
    back = {sp.exp(-w * xs[i] - b): 1 / ps[i] - 1 for i in range(2)}
    return expression.subs(MODEL).diff(along).subs(back)


def test_three_examples_by_hand(says, holds, formula):
    feature, label = np.array([-1, 1, 2]), np.array([0, 0, 1])
    cost = logistic_cost(feature[:, None], label)
    start = np.array([1.0, 0.0])
    J, gradient = cost(start)
    chance = c3.sigmoid(feature)
    true = np.where(label == 1, chance, 1 - chance)
    for i in range(3):
        says(f"| {i + 1} | ${feature[i]}$ | {label[i]} | {chance[i]:.2f} | {true[i]:.2f} |")
    says(r"{:.2f} \times {:.2f} \times {:.2f} \approx {:.2f}".format(*true, np.exp(-J)))
    holds(r"0.27^0 \times 0.73^1 = 0.73")
    says(f"give $L = {np.exp(-cost(np.zeros(2))[0]):.3f}$")
    holds("-{:.2f} - {:.2f} - {:.2f} = -{:.2f}".format(*-np.log(true), J))
    holds("{:.2f} + {:.2f} + {:.2f} = {:.2f}".format(*-np.log(true), J))

    rise = cost(np.array([1.001, 0]))[0] - J
    says(f"from 1 to 1.001 raises $J$ by {rise:.5f}")
    holds(f"{rise:.5f}/0.001 = {gradient[0]:.2f}")
    errors = chance - label
    says("errors ${:.2f}$, ${:.2f}$ and ${:.2f}$".format(*errors))
    third = holds(rf"(0.88 - 1) \times 2 = {errors[2] * 2:.2f}")
    assert formula("-1/0.88") * formula(r"0.88 \times 0.12") * 2 == third
    assert holds(r"-0.12 \times 2 = -0.24") == third
    holds(f"-0.27 + 0.73 - 0.24 = {gradient[0]:.2f}")
    holds(f"0.27 + 0.73 - 0.12 = {gradient[1]:.2f}")

    new = start - 0.5 * gradient
    holds(rf"1 - 0.5 \times 0.22 = {new[0]:.2f}")
    holds(rf"0 - 0.5 \times 0.88 = {new[1]:.2f}")
    says(f"falls from {J:.2f} to {cost(new)[0]:.2f}")


def test_from_the_likelihood_to_the_cost(formula, summed, table):
    one = formula(r"\hat p^{\,y}\,(1 - \hat p)^{1 - y}")
    assert (one.subs(y, 1), one.subs(y, 0)) == (p, 1 - p)
    L = summed(r"\prod_i \hat p_i^{\,y_i}\,(1 - \hat p_i)^{1 - y_i}", "L(w, b) = ")
    assert sp.prod(one.subs({y: ys[i], p: ps[i]}) for i in range(2)) == L
    lines = [over_rows(line) for line in table(r"$\ell$ equals")]
    assert len(lines) == 3 and lines[0] == sp.log(L)
    assert all(sp.expand(sp.expand_log(line, force=True) - ELL) == 0 for line in lines)
    J = summed(r"\sum_i \big[-y_i \log \hat p_i - (1 - y_i) \log(1 - \hat p_i)\big]", "J = ")
    assert sp.expand(J + ELL) == 0


def test_the_slope_of_the_sigmoid(table, formula):
    first, *lines = table(r"$\sigma'(z)$ equals")
    assert parse(first.removeprefix(r"\dfrac{d}{dz}")) == sigma(z) and len(lines) == 6
    assert all(is_zero(parse(line) - sigma(z).diff(z)) for line in lines)
    assert sp.maximum(formula(r"\hat p\,(1 - \hat p)"), p) == sp.Rational(1, 4)
    assert formula("1/(1 + e^{-1})").diff(z) == 0


def test_the_chain_rule(table, formula):
    assert is_zero(formula(r"-y \log \hat p - (1 - y) \log(1 - \hat p)") - loss)
    links = [parse(link) for link in table("The slope", 2)]
    assert is_zero(links[0] - loss.diff(p))
    assert is_zero(links[1].subs(p, sigma(z)) - sigma(z).diff(z))
    assert links[2] == score.diff(w)
    lines = [parse(line) for line in table(r"$\partial\,\mathrm{loss} / \partial w_j$ equals")]
    assert len(lines) == 4 and all(is_zero(line - sp.prod(links)) for line in lines)
    assert is_zero(lines[-1].subs(p, sigma(score)) - loss.subs(p, sigma(score)).diff(w))


def test_the_gradient_and_the_update(summed):
    dw, db = slope(-ELL, w), slope(-ELL, b)
    for before, latex, truth in [
        (r"\frac{\partial J}{\partial w_j} = ", r"\sum_i (\hat p_i - y_i)\,x^{(i)}_j", dw),
        (r"\frac{\partial J}{\partial b} = ", r"\sum_i (\hat p_i - y_i)", db),
        (r"\partial J/\partial w_j = ", r"\sum_i (\hat p_i - y_i)\,x^{(i)}_j", dw),
        (r"\partial J/\partial b = ", r"\sum_i (\hat p_i - y_i)", db),
        (r"w_j \leftarrow ", r"w_j - \eta \sum_i (\hat p_i - y_i)\,x^{(i)}_j", w - eta * dw),
        (r"b \leftarrow ", r"b - \eta \sum_i (\hat p_i - y_i)", b - eta * db),
    ]:
        assert sp.cancel(summed(latex, before) - truth) == 0, latex


def test_the_gradient_as_a_matrix_product(says):
    says(r"\nabla J = X^\top (\hat p - y)")
    product = sp.Matrix([[xs[i], 1] for i in range(2)]).T * (sp.Matrix(ps) - sp.Matrix(ys))
    assert all(sp.cancel(product[j] - slope(-ELL, along)) == 0 for j, along in enumerate((w, b)))


def test_separable_classes_have_no_minimum(says):
    says("would always lower $J$")
    scores = with_ones(hard.X) @ best.path_[-1]
    scales = (0.5, 1, 2, 4, 8)
    assert np.all(np.diff([-c3.log_likelihood(1.0 * (scores > 0), k * scores) for k in scales]) < 0)
    assert np.argmin([-c3.log_likelihood(labels, k * scores) for k in scales]) == 1


@pytest.mark.thorough
def test_a_loop_around_nll_grad_reaches_the_same_weights(says):
    says("You should reach the same weights as scikit-learn did above")
    weights, intercept = np.zeros(2), 0.0
    for _ in range(10_000):
        _, dw, db = exercises.nll_grad.answer(weights, intercept, hard.X, labels)
        weights, intercept = weights - 0.05 * dw, intercept - 0.05 * db
    assert np.append(weights, intercept) == pytest.approx(best.path_[-1], abs=0.005)


def test_the_two_squared_errors(formula, summed, says):
    squashed = formula(r"\tfrac12 (\hat p - y)^2", phat=sigma(score))
    pull = formula(r"(\hat p - y)\,\hat p\,(1 - \hat p)\,x_j")
    assert is_zero(squashed.diff(w) - pull.subs(p, sigma(score)))
    weak = -float(pull.subs({p: 0.001, y: 1, x: 1}))
    says(f"slope is {1 - 0.001} with the log-loss, but only {weak:.3f} with")
    plain = formula(r"\tfrac12 (z - y)^2", z=score)
    assert is_zero(plain.diff(w) - formula(r"(z - y)\,x_j", z=score))
    J = summed(r"\tfrac12\sum_i (z_i - y_i)^2")
    assert is_zero(summed(r"w_j - \eta \sum_i (z_i - y_i)\,x^{(i)}_j") - (w - eta * J.diff(w)))


def test_fitting_six_flowers_by_hand(says, read):
    panel, six = panels.likelihood(), panels.six_flowers()
    for steepness in (2, 6, 30):
        says(f"{read(panel, w=steepness)['likelihood L']} at $w = {steepness}$")
    top = np.exp(-c3.LogisticRegression(C=np.inf).fit(six.X, six.y).costs_[-1])
    says(f"The best possible is {top:.4f}, close to $w = 6$ with the boundary at 1.63 cm")
    assert float(read(panel, w=6, boundary=1.63)["likelihood L"]) > 0.995 * top
    shown = [panels.measure_likelihood(six.X, six.y, w, 1.6)[1] for w in range(2, 31, 4)]
    products = [float(numbers["likelihood L"]) for numbers in shown]
    assert np.all(np.sign(np.diff(products)) == [1] + [-1] * 6)
    names = {"np": np, "c3": c3, "y": six.y - 1, "x": six.X[:, 0]}
    exec(panel.readout.code, names)
    assert f"{names['L']:.3g}" == panel.readout.numbers["likelihood L"]
    assert np.sum((six.X[:, 0] > 1.6) != (six.y == 2)) == 2
    assert set(zip(six.X[:, 0], six.y)) <= set(zip(widths.X[:, 0], widths.y))


def test_each_bar_stands_on_its_flower_and_reaches_its_species_curve():
    lines, six = panels.likelihood().canvas.figure.axes[0].lines, panels.six_flowers()
    curves = {species: lines[species].get_data() for species in (1, 2)}
    bars = [line.get_xydata() for line in lines if line.get_lw() == panels.BAR["lw"]]
    flowers = [tuple(spot) for line in lines[-2:] for spot in line.get_xydata()]
    for (foot, top), species, flower in zip(bars, six.y, flowers, strict=True):
        assert tuple(foot) == flower
        assert top[1] == pytest.approx(np.interp(top[0], *curves[species]), abs=1e-5)


def test_the_suggested_edit_and_another_score(edited, read, says):
    panel = panels.likelihood(edited("np.prod", "np.mean"))
    mild, sure = (read(panel, w=steepness)["likelihood L"] for steepness in (6, 30))
    says(f"the average falls only from {mild} to {sure}")
    assert panel.readout.code == ""
    panel = panels.likelihood(edited("w * width + b", "w * width**2 + b"))
    assert panel.message == "" and panel.readout.code == ""


def test_the_loss_of_one_example(says):
    losses = -np.log([0.9, 0.5, 0.01])
    says("0.9, the loss is {:.2f}. For 0.5 it is {:.2f}, and for 0.01 it is {:.2f}".format(*losses))


@pytest.mark.parametrize(
    "make, truth",
    [
        (logistic_cost, lambda scores: -c3.log_likelihood(labels, scores)),
        (squared_error, lambda scores: np.sum((c3.sigmoid(scores) - labels) ** 2) / 2),
    ],
)
def test_the_racers_costs_and_gradients(make, truth):
    cost, theta = make(hard.X, labels), np.array([1.0, -2.0, 0.5])
    J, gradient = cost(theta)
    assert pytest.approx(truth(with_ones(hard.X) @ theta)) == J
    step = np.array([2e-7, 1e-7, -3e-7])
    assert cost(theta + step)[0] - J == pytest.approx(gradient @ step, rel=1e-4)


@pytest.mark.thorough
def test_the_race(says, read):
    panel, squared = panels.descent(), LOSSES[1]

    def accuracies(cost, steps):
        walk = islice(descent_steps(cost, np.array([-10.0, -10, 0]), 0.05), steps + 1)
        scores = np.array([theta for theta, _, _ in walk]) @ with_ones(hard.X).T
        return np.mean((scores > 0) == labels, axis=1)

    first = np.argmax(accuracies(logistic_cost(hard.X, labels), 20) >= 0.9)
    says(f"accuracy passes {read(panel, step=first)['accuracy']} in {first} steps")
    says(f"it is {read(panel, step=500, loss=squared)['accuracy']} after 500 steps")
    assert accuracies(squared_error(hard.X, labels), 20_000).max() < 0.9
    unsure = [read(panel, step=n, loss=squared, start=(0, 0))["accuracy"] for n in (9, 10)]
    assert float(unsure[0]) < 0.9 <= float(unsure[1])
    says("squared error passes 0.90 in 10 steps")


@pytest.mark.thorough
def test_step_sizes(says, read, holds, formula):
    panel = panels.descent(step=500)
    slow, wild = read(panel, eta=0.001), read(panel, eta=1)
    says(f"the minimum, {best.costs_[-1]:.2f}.", f"the cost is still {slow['cost J']}")
    assert slow["steps uphill"] == "0" and int(wild["steps uphill"]) > 20
    before, after = (float(read(panel, eta=1, step=step)["cost J"]) for step in (0, 1))
    says(f"from {before:.0f} to {after:.0f}", "fall below 10")
    panel.set(step=500)
    costs, _, dotted = (line.get_ydata() for line in panel.canvas.figure.axes[2].lines)
    assert dotted == pytest.approx([best.costs_[-1]] * 2)
    low = np.argmax(costs < 10)
    assert costs[low] < 10 and costs[low:].max() > 50
    says("$\\eta = 0.25$, one step gives $w = 0.5$", "$\\eta = 1.5$, it gives $w = -2$")
    assert [1 - size * 2 for size in (0.25, 1.5)] == [0.5, -2]
    v, bowl = symbols("w"), formula(r"\tfrac12 q\,w^2")
    assert is_zero(holds(r"w - \eta\,q\,w = (1 - \eta\,q)\,w") - (v - eta * bowl.diff(v)))
    X, chance = with_ones(hard.X), best.predict_proba(hard.X)[:, 1]
    c = np.linalg.eigvalsh(X.T * chance * (1 - chance) @ X).max()
    says(f"curvature is {c:.2f}", f"below {2 / c:.2f}")
    for size, settles in ((0.98 * 2 / c, True), (1.02 * 2 / c, False)):
        walk = descent_steps(logistic_cost(hard.X, labels), best.path_[-1] + 0.01, size)
        assert (np.linalg.norm(next(islice(walk, 1000, None))[2]) < 1e-4) == settles


@pytest.mark.thorough
def test_a_step_of_1_is_chaotic_but_always_dips_and_spikes(says):
    """Where step 500 lands is luck, so the lesson claims only what every such path does."""
    says("Rounding errors change where these jumps happen")
    ends = []
    for nudge in 10.0 ** np.arange(-14, -6):
        walk = descent_steps(logistic_cost(hard.X, labels), np.array([-10 + nudge, -10, 0]), 1)
        costs = np.array([J for _, J, _ in islice(walk, 501)])
        low = np.argmax(costs < 10)
        assert costs[low] < 10 and np.sum(np.diff(costs[low:]) > 10) > 3
        ends.append(costs[-1])
    assert np.ptp(ends) > 2


def test_the_label_is_a_bernoulli_variable(says):
    says("**Bernoulli distribution**")
    scores = with_ones(hard.X) @ best.path_[-1]
    total = bernoulli.logpmf(labels, c3.sigmoid(scores)).sum()
    assert total == pytest.approx(c3.log_likelihood(labels, scores))


def test_far_flowers(says, read):
    panel = panels.far_flowers()
    far = read(panel, extra=6)
    adaline = c3.Adaline().fit(widths.X, widths.y)
    logistic = c3.LogisticRegression(C=np.inf).fit(widths.X, widths.y)

    def boundary(model, level):
        return f"{(level - model.intercept_[0]) / model.coef_[0, 0]:.2f} cm"

    errors = np.sum(adaline.predict(widths.X) != widths.y)
    opening = read(panel)
    says(f"starts at {opening['Adaline boundary']} ({boundary(adaline, 0.5)} without")
    assert opening["Adaline errors"] == f"{errors}"
    panel.set(extra=6)
    says(f"it is at {far['Adaline boundary'][:4]},")
    says(f"from {errors} to {far['Adaline errors']}")
    says(f"stays at {far['logistic boundary'][:4]}, with {far['logistic errors']} mistakes")
    assert far["logistic boundary"] == boundary(logistic, 0)
    more = c3.Adaline().fit(np.r_[widths.X, [[6]] * 10], np.r_[widths.y, [2] * 10])
    assert far["Adaline boundary"] == boundary(more, 0.5)
    panel.set(points=panel.values["points"].moved(0, (10, 0)))
    says(f"moves its boundary to {panel.readout.numbers['logistic boundary'][:4]}")
    _, (steepness, _), _, _ = panel.computation(panel.values).result
    assert steepness < logistic.coef_[0, 0] / 2


@pytest.mark.thorough
def test_far_flowers_offers_no_logistic_fit_without_overlap(capsys):
    panel = panels.far_flowers()
    cloud = panel.values["points"]
    for X in (cloud.y[:, None] * 1.0, np.full_like(cloud.X, 2.5)):
        panel.set(points=replace(cloud, X=X))
        assert panel.message == "" and "no best sigmoid" in panel.readout.note
        assert "LogisticRegression" not in panel.readout.code + panel.script()
    panel.set(points=replace(cloud, X=cloud.y[:, None] * 1.0))
    check_script(panel, capsys)


def test_the_exercises(says):
    says(f"{np.sum(labels == 0)} versicolor and {np.sum(labels == 1)} virginica")
    assert best.predict_proba(hard.X)[:, 1].sum() == pytest.approx(exercises.total.answer)
    for label in (0, 1):
        cost = loss.subs({y: label, p: sigma(z)})
        truth = [float(cost.diff(z, order).subs(z, 0.7)) for order in range(3)]
        assert exercises.one_formula.answer(2 * label - 1, 0.7) == pytest.approx(truth[:2])
        assert exercises.curvature.answer(c3.sigmoid(0.7), label) == pytest.approx(truth[2])
    assert f"{10 ** (-30 / 1000):.2f} for each row" in exercises.quiz.markdown
    assert f"is {-np.log(0.001):.1f}, and" in exercises.quiz.markdown
    assert f"only {-5 * np.log(0.4):.1f}" in exercises.quiz.markdown


@pytest.mark.parametrize("case", exercises.nll_grad.cases())
def test_nll_grad_matches_central_differences(case):
    weights, intercept, X, targets = case
    theta, h = np.append(weights, intercept), 1e-5

    def J(theta):
        return -c3.log_likelihood(targets, with_ones(X) @ theta)

    cost, dw, db = exercises.nll_grad.answer(*case)
    measured = [(J(theta + d) - J(theta - d)) / (2 * h) for d in h * np.eye(len(theta))]
    assert cost == pytest.approx(J(theta))
    assert np.append(dw, db) == pytest.approx(measured, abs=1e-5)


def students_gradient(cost):
    """Right slopes, and `cost(y, z)` for each example's loss."""

    def nll_grad(w, b, X, y):
        z = X.dot(w) + b
        errors = c3.sigmoid(z) - y
        return sum(cost(y, z)), [np.sum(errors * column) for column in X.T], errors.sum()

    return nll_grad


def from_p(y, p, tiny=0.0):
    return -y * np.log(p + tiny) - (1 - y) * np.log(1 - p + tiny)


@pytest.mark.parametrize(
    "cost, words",
    [
        (lambda y, z: np.logaddexp(0, z) - y * z, "Right"),
        (lambda y, z: np.maximum(z, 0) - y * z + np.log1p(np.exp(-abs(z))), "Right"),
        (lambda y, z: from_p(y, np.clip(c3.sigmoid(z), 1e-15, 1 - 1e-15)), "yours is 34.54. Clip"),
        (lambda y, z: from_p(y, np.clip(c3.sigmoid(z), 1e-7, 1 - 1e-7)), "upper limit on the loss"),
        (lambda y, z: from_p(y, c3.sigmoid(z), 1e-9), "upper limit on the loss"),
        (
            lambda y, z: np.logaddexp(0, np.clip((1 - 2 * y) * z, -500, 500)),
            "upper limit on the loss",
        ),
        (lambda y, z: from_p(y, c3.sigmoid(z)), "rounds p̂ to 0 or 1"),
        (lambda y, z: np.log(1 + np.exp((1 - 2 * y) * z)), "overflows `np.exp`"),
        (lambda y, z: np.log(1 + np.exp(z)) - y * z, "overflows `np.exp`"),
        (lambda y, z: np.logaddexp(0, -y * z), "should be"),
    ],
)
def test_a_students_cost(cost, words):
    feedback = exercises.nll_grad.check(students_gradient(cost))
    assert words in repr(feedback) and (feedback.status == "right") == (words == "Right")


@pytest.mark.parametrize(
    "name, attempt, status",
    [
        ("total", 39.0001, "right"),
        ("total", "39/71", "wrong"),
        (
            "one_formula",
            lambda t, z: (-np.log(c3.sigmoid(t * z)), c3.sigmoid(z) - (t > 0)),
            "right",
        ),
        ("one_formula", lambda t, z: (np.logaddexp(0, -t * z), c3.sigmoid(z) - t), "wrong"),
        ("curvature", lambda p, y: p - p**2, "right"),
        ("curvature", lambda p, y: y * p * (1 - p), "wrong"),
        ("curvature", lambda p, y: y / p**2 + (1 - y) / (1 - p) ** 2, "wrong"),
        ("nll_grad", lambda w, b, X, y: (..., ..., ...), "not tried"),
        ("nll_grad", lambda w, b, X, y: exercises.nll_grad.answer(w, 0, X, y), "wrong"),
        ("nll_grad", lambda w, b, X, y: exercises.nll_grad.answer(w[:2], b, X[:, :2], y), "wrong"),
    ],
)
def test_a_students_other_answers(name, attempt, status):
    assert getattr(exercises, name).check(attempt).status == status


def test_a_right_gradient_stays_on_the_reference(read):
    panel = panels.your_gradient(students_gradient(lambda y, z: np.logaddexp(0, z) - y * z))
    for state in ({}, {"step": 100, "eta": 0.1}):
        shown = read(panel, **state)
        assert shown["J as you report it"] == shown["true J"] == shown["reference J"]


def test_a_wrong_sign_raises_the_cost(says, read, cells):
    (after,) = (c.metadata.after for c in cells if "your_gradient" in str(c.metadata.get("after")))
    panel = eval(after, {"panels": panels, "exercises": exercises})
    start, end = read(panel, step=0), read(panel)
    says(f"All {end['steps uphill']} steps raise the cost")
    says(f"from {start['true J']} to {end['true J']}, while the reference falls to")
    says(f"falls to {end['reference J']}")
    ghost, drawn, _ = (line.get_ydata() for line in panel.canvas.figure.axes[1].lines)
    assert np.all(np.diff(drawn) > 0) and np.all(np.diff(ghost) < 0)
    slow = read(panel, eta=0.001)
    assert slow["steps uphill"] == "20" and float(slow["true J"]) < float(end["true J"])


def test_the_climb_is_shown_up_to_where_a_naive_cost_breaks():
    def flipped(w, b, X, y):
        p = c3.sigmoid(X @ w + b)
        return from_p(y, p).sum(), X.T @ (y - p), np.sum(y - p)

    panel = panels.your_gradient(flipped)
    panel.set(step=100, eta=0.1)
    _, drawn, _ = (line.get_ydata() for line in panel.canvas.figure.axes[1].lines)
    assert "NaN" in panel.message and f"failed at step {len(drawn)}." in panel.readout.note
    assert np.sum(np.diff(drawn) > 0) > 5


def endless(*_):
    while True:
        pass


@pytest.mark.parametrize(
    "function, words",
    [
        (lambda *_: (..., ..., ...), "not written yet"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: None, "return"),
        (lambda *_: (0, np.zeros(3), 0), "shape (3,)"),
        (lambda *_: (np.nan, np.zeros(2), 0), "NaN"),
        (endless, "loop never end"),
    ],
)
@pytest.mark.thorough
def test_a_broken_function_gets_a_message_and_the_reference(function, words, monkeypatch):
    monkeypatch.setattr("chapter3lib.live.attempt.SECONDS", 0.3 if function is endless else 30)
    panel = panels.your_gradient(function)
    assert words in panel.message and not panel.failed
    assert panel.readout.numbers["reference J"] == "13.02"
    assert all(any(line.get_lw() == 6 for line in ax.lines) for ax in panel.canvas.figure.axes)


@pytest.mark.parametrize("beyond, status", [(5, "wrong"), (10, "wrong"), (40, "right")])
def test_a_loss_may_be_called_straight_only_far_out(beyond, status):
    def answer(w, b, X, y):
        u = (1 - 2 * y) * (X @ w + b)
        losses = np.where(abs(u) > beyond, np.maximum(u, 0), np.log(1 + np.exp(u)))
        return losses.sum(), *exercises.nll_grad.answer(w, b, X, y)[1:]

    assert exercises.nll_grad.check(answer).status == status
