from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC, LinearSVC

import chapter3lib as c3
from chapter3lib.algorithms.voting import tally
from chapter3lib.exercises import multiclass as exercises
from chapter3lib.panels import multiclass as panels
from tests.formulas import is_zero, symbols
from tests.panels.test_scripts import check_script

iris = c3.datasets.iris()
M, n, w, b = symbols("M n w b")


@pytest.fixture(scope="module")
def strategies():
    return panels.strategies()


def svm(C):
    return c3.SVC(kernel="linear", C=C, tol=1e-8)


def test_the_middle_model_never_changes(says, read):
    panel, found = panels.walk(), "test versicolor found"
    low, high = read(panel), read(panel, C=10)
    says(f"from {low[found]} to {high[found]}")
    for shown in (low, high):
        assert (shown["versicolor's w"], shown["versicolor's b"]) == ("0.00, 0.00", "-1.00")
    panel.set(C=1)
    assert panel.readout.note.startswith("1 test flower lies")
    says("At $C = 10$ those two are steeper")
    outer = [
        np.linalg.norm(c3.OneVsRest(svm(C)).fit(iris.X, iris.y).estimators_[k].coef_)
        for C in (0.1, 10)
        for k in (0, 2)
    ]
    assert outer[2] > outer[0] and outer[3] > outer[1]


def test_one_flower_is_an_exact_tie(says):
    z = c3.OneVsRest(svm(0.1)).fit(iris.X, iris.y).decision_function(iris.X_test).round(6)
    tied = (z[:, 1] == z[:, 2]) & (z[:, 1] > z[:, 0])
    assert iris.y_test[tied].tolist() == [1] and z[tied, 2] == -1
    says(f"you may get {np.mean(np.where(tied, 2, z.argmax(axis=1)) == iris.y_test):.3f}")


def test_three_flowers(says, formula, holds):
    for x, t, latex in [(-1, -1, "1 + b - w"), (0, 1, "1 - b"), (1, -1, "1 + b + w")]:
        says(f"| ${x}$ | ${t:+}$ | ${latex}$ |")
        assert is_zero(formula(latex) - (1 - t * (w * x + b)))
    holds("(1 + b - w) + (1 + b + w) = 2 + 2b")
    holds("(2 + 2b) + (1 - b) = 3 + b")
    for C in (0.1, 100):
        model = svm(C).fit([[-1], [0], [1]], [-1, 1, -1])
        assert [model.coef_[0, 0], model.intercept_[0]] == pytest.approx([0, -1], abs=1e-6)


def test_a_middle_class_far_to_one_side_gets_a_slope(says):
    says("far to one side can get a slope")
    assert svm(100).fit([[-1], [0.9], [0.95], [1]], [-1, 1, 1, -1]).coef_[0, 0] > 1


def test_the_two_strategies(says, read, strategies):
    linear = "linear SVM"
    for model, C in [(linear, 0.01), (linear, 0.1), (linear, 10), ("logistic regression", 0.1)]:
        shown = read(strategies, model=model, C=C)
        by_rest, by_duels = shown["OvR, OvO accuracy"].split(", ")
        says(f"| {model} | {C} | {by_rest} | {by_duels} |")
    shown = read(strategies, C=0.01)
    assert shown["OvR recall"] == shown["OvO recall"] == "1.00, 0.00, 1.00"
    assert read(strategies)["probe's votes"] == "0, 2, 1"
    says(f"flower = [{list(strategies.values['probe'])}]")
    assert read(strategies, probe=(-0.4, -0.4))["probe's votes"] == "1, 2, 0"
    duel = c3.OneVsOne(svm(0.1)).fit(iris.X, iris.y).estimators_[1]
    assert set(duel.predict(iris.X[iris.y == 1])) == {0, 1}


def test_the_cycle(read, holds):
    panel = panels.cycle()
    assert read(panel)["votes"] == "0, 1, 2"
    shown = read(panel, b=-1)
    assert [shown[duel].split()[1] for duel in ("0 vs 1", "1 vs 2", "0 vs 2")] == ["1", "2", "0"]
    assert shown["votes"] == "1, 1, 1"
    corners = [(0.03, 0.05), (0.03, 0.72), (0.6, 0.4)]  # of the triangle
    tied = [panels.hold_votes(b=-1, probe=corner)[1] for corner in corners]
    assert {s["votes"] for s in tied} == {"1, 1, 1"} and len({s["prediction"] for s in tied}) == 3
    holds("(z_1 - z_0) + (z_2 - z_1) = z_2 - z_0")


def test_the_tie_rule_is_the_librarys(says):
    says(r"v_k + \frac{s_k}{3(\lvert s_k\rvert + 1)}")
    z, s = np.array([[1, -0.5, 3]]), np.array([-1 + 0.5, 1 - 3, -0.5 + 3])
    assert tally(z, 3)[0] == pytest.approx(1 + s / (3 * (abs(s) + 1)))
    says("0 vs 1 scores $1$, 0 vs 2 scores $-0.5$, and 1 vs 2 scores $3$", "wins: class 2")
    says(*(f"= {total:g}$ |" for total in s))
    assert (exercises.ovo_vote.answer(z, 3)[0], tally(z, 3).argmax()) == (0, 2)


def test_cost(says, holds, formula):
    work = holds(r"\frac{M(M-1)}{2}\left(\frac{2n}{M}\right)^2 = \frac{2(M-1)}{M}\,n^2")
    assert is_zero(work.subs(M, 10) - formula("1.8n^2"))
    count = formula("M(M-1)/2")
    says(f"have {count.subs(M, 10)} models to store")
    says(f"| one-vs-rest | 4 | 40 | {40**2} | {4 * 40**2} |")
    total = work.subs({M: 4, n: 40})
    says(f"| one-vs-one | {count.subs(M, 4)} | 20 | {20**2} | {total} |", f"this gives {total},")
    assert is_zero(count * 2 * n / M - formula("(M-1)n"))
    assert is_zero(count * (2 * n / M) ** 3 / (M * n**3) - exercises.cost.answer(M))
    assert f"{exercises.cost.answer(10):.3f}" in exercises.cost.explanation


def test_scikit_learns_ties_and_losses():
    random = np.random.RandomState(0)
    X, y, spots = random.randn(30, 2), np.arange(30) % 3, random.randn(5000, 2)
    model = SVC(kernel="linear", C=10).fit(X, y)
    z = model.decision_function(spots)
    tied = z.max(axis=1) < 1.5
    assert set(model.predict(spots[tied])) == {0} and z[tied].argmax(axis=1).any()
    assert np.array_equal(model.set_params(break_ties=True).predict(spots), z.argmax(axis=1))
    assert (LinearSVC().loss, LinearSVC().multi_class) == ("squared_hinge", "ovr")


def test_scikit_learns_duels_have_the_opposite_sign(says):
    says("Its sign is the opposite of ours")
    theirs = SVC(kernel="linear", C=0.1, tol=1e-8, decision_function_shape="ovo")
    duels = c3.OneVsOne(svm(0.1)).fit(iris.X, iris.y).estimators_
    z = np.column_stack([duel.decision_function(iris.X_test) for duel in duels])
    assert theirs.fit(iris.X, iris.y).decision_function(iris.X_test) == pytest.approx(-z, abs=1e-4)


def test_the_squaring_explains_linear_svcs_lead():
    squared, plain = (
        LinearSVC(loss=loss, max_iter=100_000, random_state=0)
        .fit(iris.X, iris.y)
        .score(iris.X_test, iris.y_test)
        for loss in ("squared_hinge", "hinge")
    )
    by_rest = c3.OneVsRest(svm(1)).fit(iris.X, iris.y).score(iris.X_test, iris.y_test)
    assert max(plain, by_rest) < 0.85 < 0.95 < squared
    middle = svm(1).fit(iris.X, iris.y == 1).coef_
    assert (
        np.abs(middle).max() < 1e-6 < 0.1 < np.abs(LinearSVC().fit(iris.X, iris.y).coef_[1]).max()
    )


def test_four_classes_by_trying_every_outcome():
    z = np.array(list(np.ndindex(*[2] * 6))) - 0.5
    votes = tally(z, 4).round()
    assert votes.max(axis=1).min() == exercises.fewest.answer
    (outcome,) = z[(votes == [0, 2, 2, 2]).all(axis=1) & (z[:, 4] > 0)]
    assert np.where(outcome > 0, *np.triu_indices(4, 1)[::-1]).tolist() == exercises.cycle.answer


@pytest.mark.thorough
@pytest.mark.parametrize(
    "model, C",
    [("linear SVM", C) for C in (1, 3.16, 10, 56.2)]
    + [("logistic regression", C) for C in (0.126, 50.1)],
)
def test_the_line_of_code_agrees_with_the_panel_or_says_why_not(model, C, capsys, read, strategies):
    accuracies = read(strategies, model=model, C=C)["OvR, OvO accuracy"].split(", ")
    names = {"SVC": SVC, "LogisticRegression": LogisticRegression, "X": iris.X, "y": iris.y}
    note = strategies.readout.note
    ties = int(note.split()[0]) if "exactly on a boundary" in note else 0
    for accuracy, wrapper in zip(accuracies, (OneVsRestClassifier, OneVsOneClassifier)):
        theirs = eval(strategies.readout.code, names | {"OneVsOneClassifier": wrapper})
        assert abs(round(45 * (theirs.score(iris.X_test, iris.y_test) - float(accuracy)))) <= ties
    assert (ties > 0) == (C in (1, 3.16, 56.2))
    check_script(strategies, capsys)


def test_the_gap_at_c_of_1_is_one_tied_flower(says, read, strategies):
    says(f"The second panel gives {read(strategies, C=1)['OvR, OvO accuracy'][:5]} for")
    z = c3.OneVsRest(svm(1)).fit(iris.X, iris.y).decision_function(iris.X_test).round(6)
    theirs = OneVsRestClassifier(SVC(kernel="linear")).fit(iris.X, iris.y).predict(iris.X_test)
    (row,) = np.flatnonzero(theirs != z.argmax(axis=1))
    assert theirs[row] == iris.y_test[row] and z[row, theirs[row]] == z[row].max()


def test_a_small_c_can_settle_for_always_saying_no():
    X = np.random.RandomState(0).randn(100, 2)
    assert not svm(0.001).fit(X, np.arange(100) < 10).predict(X).any()


def test_every_list_of_winners_is_told_what_it_breaks():
    said = Counter()
    for winners in product(*combinations(range(4), 2)):
        feedback = exercises.cycle.check(winners)
        assert (feedback.status == "right") == (list(winners) == exercises.cycle.answer)
        said.update(w for w in ("0 must lose", "no tie", "wrong way round") if w in repr(feedback))
    assert said == {"0 must lose": 56, "no tie": 6, "wrong way round": 1}
    assert "are 0, 2, 1 and 3. Class 3" in repr(exercises.cycle.check([1, 2, 3, 1, 3, 3]))
    assert "(1, 2) can be won only" in repr(exercises.cycle.check([1, 2, 3, 3, 1, 2]))
    for other in ([1, 2, 3], 3, "no idea", [[1], [2, 3]], [1, 2, 3, 1, 3, 2.5], list("abcdef")):
        assert "The form is wrong. List six" in repr(exercises.cycle.check(other))
    for grouped in ([[1, 2, 3], [1, 3, 2]], ((1, 2, 3), (1, 3), 2), ["1 2 3", "1 3 2"]):
        assert exercises.cycle.check(grouped).status == "right"
    for right in ("1, 2, 3, 1, 3, 2", np.array([1, 2, 3, 1, 3, 2]), list("123132")):
        assert exercises.cycle.check(right).status == "right"
    assert exercises.cycle.check([1, 2, 3, ..., ..., ...]).status == "not tried"


def test_answers_that_a_learner_might_give():
    def voting(count, pairs=lambda M: combinations(range(M), 2), above=0):
        def ovo_vote(z, M):
            ballots = [[k if s > above else j for (j, k), s in zip(pairs(M), row)] for row in z]
            return [count(ballot) for ballot in ballots]

        return exercises.ovo_vote.check(ovo_vote).status

    def commonest(ballot):
        return np.bincount(ballot).argmax()

    assert voting(commonest) == voting(lambda v: max(sorted(v), key=v.count)) == "right"
    for count in (
        lambda v: round(np.mean(v)),
        lambda v: int(np.median(v)),
        lambda v: Counter(v).most_common(1)[0][0],  # a tie goes to the first one met
        lambda v: np.bincount(v)[:4].argmax(),
    ):
        assert voting(count) == "wrong"
    assert voting(commonest, lambda M: [(j, k) for k in range(M) for j in range(k)]) == "wrong"
    assert voting(commonest, above=1e-6) == "wrong"

    assert exercises.cost.check(lambda M: (M - 1) / 2 * (2 / M) ** 3).status == "right"
    assert exercises.cost.check(lambda M: 4 / M**2).status == "wrong"
    assert [exercises.fewest.check(a).status for a in ("two", "2", 2.0)] == ["right"] * 3
    assert [exercises.fewest.check(a).status for a in (1.5, True, "one")] == ["wrong"] * 3


def test_two_classes_are_reported_the_usual_way_round(says):
    says('With three classes or more, `"ovo"` gives', "from four classes up you have more models")
    model = SVC(kernel="linear", decision_function_shape="ovo").fit([[0], [1]], [0, 1])
    assert model.decision_function([[1]]) > 0
    three = [wrap(svm(1)).fit(iris.X, iris.y) for wrap in (c3.OneVsOne, c3.OneVsRest)]
    assert [len(model.estimators_) for model in three] == [3, 3]


def test_the_small_tables(says):
    for z in ([1.5, -1.0, -2.0], [-1.8, -1.0, -1.3]):
        cells = [*z, c3.datasets.SPECIES[np.argmax(z)]]
        says(" | ".join(map(str, cells)).replace("-", "−"))
    z = [1.4, 0.4, -0.6]
    for (j, k), score in zip(combinations(range(3), 2), z):
        says(f"| {j} vs {k} | {score:+} | class {k if score > 0 else j} |".replace("-", "−"))
    says(f"Class {tally(np.array([z]), 3).argmax()} has the most votes")
