from itertools import islice, product

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.algorithms.perceptron import perceptron_epochs
from chapter3lib.exercises import perceptron as exercises
from chapter3lib.panels import perceptron as panels
from chapter3lib.panels.perceptron.panels import weights_text
from tests.formulas import is_zero, symbols

iris, easy, hard = c3.datasets.iris(), c3.datasets.easy_pair(), c3.datasets.hard_pair()
petals, species = load_iris().data[:, 2:], load_iris().target
cm, cm_test, _, _ = train_test_split(petals, species, test_size=0.3, random_state=0)
folds = c3.datasets.folds()


@pytest.fixture(scope="module")
def epochs():
    return panels.epochs()


def errors(numbers):
    return int(numbers["training errors"].split()[0])


def separable(X, t):
    rows = -t[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(3), rows, -np.ones(len(X)), bounds=(None, None)).status == 0


def test_the_lesson_makes_the_courses_iris(says):
    says(f"{len(petals)} flowers, {np.bincount(species)[0]} from each")
    for rows, ready in ((cm, iris.X), (cm_test, iris.X_test)):
        assert (rows - cm.mean(axis=0)) / cm.std(axis=0) == pytest.approx(ready)


def test_the_two_examples_by_hand(says, holds):
    holds("(7 - 4)/2 = 1.5")
    X, t, w = np.array([[2, 1], [-1, 2]]), np.array([1, -1]), np.array([1, 1])
    says("with $w = (1, 1)$ and $b = 0$")
    for name, x, label in zip("AB", X, t):
        says(f"| {name} | $({x[0]}, {x[1]})$ | ${label:+}$ | ${w @ x}$ | ${label * w @ x}$ |")
    new, b, count = exercises.epoch.answer(w, 0, X, t, 1)
    assert count == 1
    says(f"(1, 1) - (-1, 2) = ({new[0]}, {new[1]})$ and $b = {b}$")
    z = X @ new + b
    assert [holds("4 - 1 - 1 = 2"), holds("-2 - 2 - 1 = -5")] == list(z) and np.all(t * z > 0)
    before, after = t[1] * w @ X[1], t[1] * z[1]
    says(f"raised its $tz$ from ${before}$ to ${after}$")
    assert holds("1 + 4 + 1 = 6") == after - before
    says("points $(1, -1)$ and $(3, -3)$ both have a score of 0", "second is $(2, -2)$")
    assert w @ [1, -1] == w @ [3, -3] == w @ [2, -2] == holds("2 - 2 = 0")


def test_a_line_by_hand(says, read):
    panel = panels.by_hand()
    assert errors(read(panel)) > 0 and errors(read(panel, b=1.2)) == 0
    says("At $b = 1.2$, with $w$ unchanged, no error remains")
    names = {"X": easy.X}
    exec(panel.readout.code, names)
    assert np.all(easy.t * names["z"] > 0)
    assert errors(read(panel, w=(0, 0))) == len(easy.X)
    panel.set(w=(0.2, 0.2), b=3)
    assert "outside the picture" in panel.readout.note


def test_an_update_raises_its_own_tz(says, formula):
    t, eta, b, x1, x2, w1, w2 = symbols("t eta b x_1 x_2 w_1 w_2")
    x, w = sp.Matrix([x1, x2]), sp.Matrix([w1, w2])
    z = formula("w_1 x_1 + w_2 x_2 + b")
    after = t * ((w + eta * t * x).dot(x) + b + eta * t)
    last = formula(r"tz + \eta t^2 (x_1^2 + x_2^2 + 1)", z=z)
    assert is_zero(after - last)
    # The parser has no vectors, so the two earlier forms are checked with one feature.
    for step in (
        r"t\,\big((w + \eta t x) \cdot x + b + \eta t\big)",
        r"t\,(w \cdot x + b) + \eta t^2 (x \cdot x + 1)",
    ):
        assert is_zero(formula(step, w=w1, x=x1) - last.subs(x2, 0))
    assert [formula("2y - 1", y=y) for y in (0, 1)] == [-1, 1]


def test_the_sizes_of_the_pairs(says):
    says(f"({len(easy.X)} flowers, setosa and", f"({len(hard.X)} flowers, versicolor and")


def test_single_updates(says, read):
    panel = panels.updates()
    says(f"The panel starts at update {panel.values['number']}")
    assert panel.readout.note == ""
    panel.set(number=1)
    assert "outside the picture" in panel.readout.note
    counts = [errors(read(panel, number=n)) for n in (1, 2, 3)]
    run = [row for _, updates in perceptron_epochs(easy.X, easy.t) for row, _ in updates]
    says(f"the error counts are {str(counts)[1:-1]}, and after {len(run)} updates")
    says(f"for row in {tuple(run)}:")
    assert "update 3 is the last" in panel.readout.note
    before, after = (errors(read(panel, data="hard pair", number=n)) for n in (5, 6))
    says(f"update 6 corrects one flower and raises the errors from {before} to {after}")
    assert float(panel.readout.numbers["its t·z"].split()[-1]) > 0
    assert "outside the picture" in panel.readout.note


def test_epochs_gather_the_single_updates():
    model = c3.Perceptron(max_iter=20).fit(hard.X, hard.y)
    run = [updates for _, updates in islice(perceptron_epochs(hard.X, hard.t), 20)]
    assert list(map(len, run)) == model.updates_
    assert np.array_equal(run[-1][-1][1], model.path_[-1])


def test_the_hard_pair_never_settles(says, read, epochs):
    early, late = read(epochs, epoch=4), read(epochs, epoch=100)
    says(f"epoch 4 ends with {errors(early)} errors, and epoch 100 with {errors(late)}")
    says(f"epoch 100 still has {late['updates in this epoch']} updates")
    assert late["converged"] == "no"
    assert read(epochs, data="easy pair", epoch=100)["converged"] == "yes, in epoch 2"
    model = c3.Perceptron(max_iter=1000).fit(hard.X, hard.y)
    assert (min(model.updates_), max(model.updates_), len(model.updates_)) == (4, 9, 1000)
    repeats = np.isclose(model.path_[4:], model.path_[:-4]).all(axis=1)
    assert repeats[11:].all() and not repeats[10]
    assert len(np.unique(model.path_[11:].round(6), axis=0)) == 4
    says("From epoch 11, the same weights come back every 4 epochs")
    assert set(iris.y[np.all(cm == (4.8, 1.8), axis=1)]) == {1, 2}
    says("4.8 cm by 1.8 cm")


def test_one_flower_spoils_convergence(read, epochs):
    for row in np.flatnonzero(easy.t < 0)[::5]:
        X = easy.X.copy()
        X[row] = -0.2, -0.1
        assert separable(easy.X, easy.t) and not separable(X, easy.t)
    read(epochs, data="easy pair", epoch=100)
    epochs.set(points=epochs.values["points"].moved(6, (-0.2, -0.1)))
    assert easy.t[6] == -1 and epochs.readout.numbers["converged"] == "no"


def test_memory_cannot_get_every_flower_right():
    assert KNeighborsClassifier(1).fit(iris.X, iris.y).score(iris.X, iris.y) < 1


@pytest.mark.parametrize("seed", range(5))
def test_separable_classes_converge_in_any_order(seed):
    order = np.random.RandomState(seed).permutation(len(easy.X))
    assert c3.Perceptron().fit(easy.X[order], easy.y[order]).converged_


def test_no_step_size_moves_scikit_learns_line(epochs):
    unit = c3.Perceptron().fit(hard.X, hard.y).path_[-1]
    for eta in epochs.controls["eta"].stops():
        model = Perceptron(eta0=eta, max_iter=100, shuffle=False, tol=None).fit(hard.X, hard.y)
        assert np.append(model.coef_, model.intercept_) == pytest.approx(eta * unit)


def test_the_weights_are_written_briefly():
    path = c3.Perceptron().fit(hard.X, hard.y).path_[:, :2]
    assert max(len(weights_text(-eta * w, eta)) for eta in (0.01, 0.0355, 1) for w in path) <= 16
    assert weights_text(np.array([-0.00123, 0.155]), 0.01) == "-0.0012, 0.1550"


@pytest.mark.parametrize("eta", [0.01, 0.1, 1])
def test_eta_only_rescales(read, epochs, eta):
    unit, shown = read(epochs, epoch=30), read(epochs, epoch=30, eta=eta)
    assert errors(shown) == errors(unit)
    theirs = eval(epochs.readout.code, {"Perceptron": Perceptron, "X": hard.X, "y": hard.y})
    w = theirs.coef_[0]
    assert shown["w"] == ", ".join(f"{part:.{2 - int(np.log10(eta))}f}" for part in w)
    assert w == pytest.approx(eta * c3.Perceptron(max_iter=30).fit(hard.X, hard.y).coef_[0])


def test_only_setosa_can_be_cut_off():
    verdicts = [separable(iris.X, np.where(iris.y == label, 1, -1)) for label in range(3)]
    assert verdicts == [True, False, False]


def test_the_folds_disagree(says):
    (size,) = {len(held) for _, held in folds.split(cm, iris.y)}
    says(
        f"A fold holds {size} flowers, so one flower changes its accuracy by almost {1 / size:.2f}"
    )
    models = (Perceptron(max_iter=n, tol=None, random_state=0) for n in (1, 10, 100))
    runs = [
        cross_val_score(make_pipeline(StandardScaler(), model), cm, iris.y, cv=folds)
        for model in models
    ]
    _, second, first = sorted(run.mean() for run in runs)
    assert min(np.ptp(run) for run in runs) > first - second


@pytest.mark.thorough
def test_each_rival_wins_once(says):
    def both(X, y):
        rivals = (LogisticRegression(), KNeighborsClassifier(5))
        return [cross_val_score(rival, X, y, cv=folds).mean() for rival in rivals]

    xor, wide = c3.datasets.xor(), np.random.RandomState(0).randn(100, 20)
    says("accuracy is {:.2f}, and 5-NN's is {:.3f}".format(*both(xor.X, xor.y)))
    says("gets {:.2f}, and 5-NN only {:.2f}".format(*both(wide, wide.sum(axis=1) > 0)))
    for seed in range(1, 6):  # it is no accident of this sample
        wide = np.random.RandomState(seed).randn(100, 20)
        assert np.diff(both(wide, wide.sum(axis=1) > 0)) < 0


def test_over_all_labellings_the_perceptron_is_a_coin():
    model = c3.Perceptron().fit(easy.X, easy.y)
    scores = [model.score(easy.X_test[:4], labels) for labels in product((0, 1), repeat=4)]
    assert np.mean(scores) == 0.5


def test_the_exercises(says):
    epoch = exercises.epoch.answer
    w, b, first = epoch(np.zeros(2), 0, easy.X, easy.t, 1)
    says(f"must be {[first, epoch(w, b, easy.X, easy.t, 1)[2]]}")
    flipped = epoch(np.zeros(2), 0, easy.X, -easy.t, 1)
    assert np.array_equal(flipped[0], -w) and flipped[1:] == (-b, first)

    start, eta = np.array([0.7, -0.4]), 0.1
    mine = epoch(start, 0.33, hard.X, hard.t, eta)
    _, twin_start = exercises.rescaling.answer(start, 0, eta)
    twin = epoch(twin_start, 0.33 / eta, hard.X, hard.t, 1)
    assert mine[2] == twin[2] and mine[0] == pytest.approx(eta * twin[0])
    assert exercises.rescaling.answer(start, twin[0] - twin_start, eta)[0] == pytest.approx(mine[0])


def students_epoch(is_mistake, size=1, features=slice(None)):
    """Written in place and with indices, unlike the solution."""

    def epoch(w, b, X, t, eta):
        updates = 0
        for i in range(len(X)):
            if is_mistake(t[i], np.dot(X[i, features], w[features]) + b):
                w += size * eta * t[i] * X[i]
                b += size * eta * t[i]
                updates += 1
        return [list(w), b, updates]

    return epoch


@pytest.mark.parametrize(
    "attempt, words",
    [
        (students_epoch(lambda t, z: not t * z > 0), "Right"),
        (students_epoch(lambda t, z: np.sign(z) != t), "Right"),
        (students_epoch(lambda t, z: (1 if z > 0 else -1) != t), "z = 0 and t = −1"),
        (students_epoch(lambda t, z: (1 if z >= 0 else -1) != t), "z = 0 and t = +1"),
        (students_epoch(lambda t, z: t * z < 1e-9), "should be"),
        (students_epoch(lambda t, z: t * z <= 0, size=2), "should be"),
        (students_epoch(lambda t, z: t * z <= 0, features=slice(2)), "should be"),
        (lambda w, b, X, t, eta: exercises.epoch.answer(0 * w, 0, X, t, eta), "should be"),
        (lambda w, b, X, t, eta: exercises.epoch.answer(w, b, X[::-1], t[::-1], eta), "should be"),
    ],
)
def test_a_students_epoch(attempt, words):
    feedback = exercises.epoch.check(attempt)
    assert words in repr(feedback) and (feedback.status == "right") == (words == "Right")


def test_a_right_epoch_stays_on_the_reference(read):
    panel = panels.your_epoch(students_epoch(lambda t, z: t * z <= 0))
    for state in ({}, {"epoch": 20, "eta": 0.01}, {"data": "easy pair"}):
        your_w, your_errors, *reference = read(panel, **state).values()
        assert [your_w, your_errors] == reference and panel.message == ""


def test_an_epoch_that_forgets_b(says, cells):
    (after,) = (c.metadata.after for c in cells if "your_epoch" in str(c.metadata.get("after")))
    shown = eval(after, {"panels": panels, "exercises": exercises}).readout.numbers
    yours, right = (shown[f"{whose} errors"].split()[0] for whose in ("your", "reference"))
    says(f"epoch 4 ends with {yours} errors, where the reference has {right}")
    angles = np.linspace(0, 2 * np.pi, 5000)
    scores = np.c_[np.cos(angles), np.sin(angles)] @ hard.X.T
    says(f"through the origin makes {np.sum(hard.t * scores <= 0, axis=1).min()}.")


def endless(*_):
    while True:
        pass


@pytest.mark.parametrize(
    "function, words",
    [
        (lambda w, b, X, t, eta: (w, b, ...), "not written yet"),
        pytest.param(lambda *_: 1 / 0, "ZeroDivisionError", marks=pytest.mark.thorough),
        pytest.param(lambda *_: None, "return", marks=pytest.mark.thorough),
        pytest.param(lambda *_: (np.zeros(3), 0, 0), "shape (3,)", marks=pytest.mark.thorough),
        pytest.param(lambda *_: (np.zeros(2), np.nan, 0), "NaN", marks=pytest.mark.thorough),
        pytest.param(endless, "loop never end", marks=pytest.mark.thorough),
    ],
)
def test_a_broken_function_gets_a_message_and_the_reference(function, words, monkeypatch):
    monkeypatch.setattr("chapter3lib.live.attempt.SECONDS", 0.3 if function is endless else 30)
    panel = panels.your_epoch(function)
    assert words in panel.message and not panel.failed
    assert panel.readout.numbers["reference errors"] == "4 of 71"
    assert panel.readout.numbers["your w"] == panel.readout.numbers["your errors"] == "–"
    assert all(any(line.get_lw() == 6 for line in ax.lines) for ax in panel.canvas.figure.axes)


@pytest.mark.parametrize("words", ["Same", "the same number", "equal", "no change"])
def test_other_words_for_the_same(words):
    assert exercises.swap.check(words).status == "right"


@pytest.mark.parametrize("words", ["exactly the same", "Identical", "no difference"])
def test_a_synonym_is_right_unless_negated(words):
    assert exercises.swap.check(words).status == "right"
    assert exercises.swap.check(f"not {words}").status == "wrong"


def test_the_epoch_as_it_is_given_is_no_attempt():
    given = exercises.epoch.check(lambda w, b, X, t, eta: (w, b, ...))
    assert given.status == "not tried" and "Replace each" in given.remark
    uncounted = exercises.epoch.check(lambda *case: (*exercises.epoch.answer(*case)[:2], ...))
    assert "You have the new w and the new b right. You have yet to give" in uncounted.remark
