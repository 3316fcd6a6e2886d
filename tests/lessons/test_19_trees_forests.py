"""The claims that need many forests are in tests/slow/test_forest_claims.py."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from sklearn import ensemble
from sklearn import tree as sklearn_tree
from sklearn.model_selection import GroupKFold, cross_val_score

import chapter3lib as c3
from chapter3lib.algorithms import splits
from chapter3lib.exercises import trees_forests as exercises
from chapter3lib.panels import trees_forests as panels
from chapter3lib.plotting import on_grid
from chapter3lib.plotting import trees as marks
from tests.formulas import is_zero, parse, symbols

moons, xor = c3.datasets.moons(), c3.datasets.xor()
Tree = c3.DecisionTreeClassifier
a, left, right = symbols("a phat_L phat_R")
MIXED = a * left + (1 - a) * right


@pytest.fixture(scope="module")
def growing():
    return panels.growing()


def test_the_gain_of_gini_and_of_error(formula, holds, says):
    says(r"\hat p = a \hat p_L + (1 - a) \hat p_R")
    gini, p = holds(r"1 - \hat p^2 - (1 - \hat p)^2 = 2\hat p - 2\hat p^2"), symbols("phat")

    def gain(impurity):
        latex = (
            r"\mathrm{impurity} - a \cdot \mathrm{impurity}_L - (1 - a) \cdot \mathrm{impurity}_R"
        )
        says(latex)
        sides = {"U": MIXED, "U_L": left, "U_R": right}
        meanings = {name: impurity.subs(p, share) for name, share in sides.items()}
        return parse(latex.replace(r"\mathrm{impurity}", "U"), **meanings)

    shown = holds(
        r"2\left[a \hat p_L^2 + (1 - a) \hat p_R^2 - \hat p^2\right] = "
        r"2a(1 - a)(\hat p_L - \hat p_R)^2",
        phat=MIXED,
    )
    assert is_zero(gain(gini) - shown)
    assert is_zero(gain(formula(r"1 - \hat p")))
    entropy = -p * sp.log(p) - (1 - p) * sp.log(1 - p)
    assert is_zero(entropy.diff(p, 2) + 1 / (p * (1 - p)))  # it bends the same way


def fraction(number):
    return Fraction(float(number)).limit_denominator(100)


def test_four_rows_by_hand(holds, says):
    gains = splits.gain_curve(np.array([1.0, 2, 3, 4]), np.array([0, 0, 1, 1]))[1]
    says(f"This fall, {fraction(gains[0])},", f"Its gain is {fraction(gains[1])},")
    before = holds("1 - (1/2)^2 - (1/2)^2 = 1/2")
    holds("1 - (1/3)^2 - (2/3)^2 = 4/9")
    assert float(before - holds("(1/4)(0) + (3/4)(4/9) = 1/3")) == pytest.approx(gains[0])
    yes, no = np.array([2, 0]), np.array([1, 1])
    for name, impurity in [("error", splits.error), ("Gini", splits.gini)]:
        row = [impurity(counts / counts.sum()) for counts in (yes + no, yes, no)]
        row.append(splits.gain(yes, no, impurity))
        says(f"| {name} | {' | '.join(str(fraction(each)) for each in row)} |")
    holds("2(1/2)(1/2)(0 - 1/2)^2 = 1/8")


def test_the_impurities_mean_what_the_table_says():
    y = np.array([0, 1, 1, 2, 2, 2, 2])
    p = np.bincount(y) / len(y)
    assert splits.gini(p) == pytest.approx(np.mean(y[:, None] != y))
    assert splits.error(p) == pytest.approx(np.mean(y != 2))
    assert splits.entropy(np.array([0.5, 0.5])) == 1
    mixes = np.random.RandomState(0).dirichlet([1, 1, 1], 200).T
    for H in splits.IMPURITIES.values():
        assert H(np.array([0.0, 1, 0])) == 0 and H(np.full(3, 1 / 3)) > H(mixes).max()


def test_error_gains_only_if_the_sides_predict_differently():
    for counts in itertools.product(range(1, 5), repeat=4):
        yes, no = np.reshape(counts, (2, 2))
        differ = (yes[0] - yes[1]) * (no[0] - no[1]) < 0
        assert (splits.gain(yes, no, splits.error) > 1e-12) == differ


def test_the_first_question(says, read):
    panel = panels.first_split()
    assert read(panel)["your gain"] == "0.076" and panel.readout.note == ""
    says(f"on $x_1$ is {panel.readout.numbers['best gain on this feature']}")
    says(rf"$x_2 \le 0.335$ gains {read(panel, feature='x₂', c=0.335)['your gain']}")
    for impurity in ("gini", "entropy"):
        panel.set(impurity=impurity)
        assert panel.readout.note.startswith("The best question")
        assert panel.readout.note.endswith("x₂ ≤ 0.335?")
    panel.set(rows="one box", impurity="error", c=-0.23)
    assert list(panel.readout.numbers.values()) == ["0 : 42", "13 : 45", "0.000", "0.000"]
    says("splits off 42 points", "13 blue points lie among 87 orange")
    X, y = panels.rows_to_split("one box")
    for H in (splits.gini, splits.entropy):
        assert splits.best_split(X, y, H)[:2] == (1, pytest.approx(-0.23, abs=0.005))
    panel.set(impurity="gini")
    assert panel.readout.note.startswith("Nearly") and "−0.230" not in panel.readout.note
    panel.set(impurity="entropy", c=2.5)
    assert "same answer" in panel.readout.note


def test_the_three_questions(says):
    root, yes, no = (node.split for node in Tree(2).fit(moons.X, moons.y).nodes_[:3])
    assert [root.feature, yes.feature, no.feature] == [1, 0, 0]
    says(
        rf"$x_2 \le {root.threshold:.3f}$. If so, the next question is "
        rf"$x_1 \le {yes.threshold:.2f}$, and if not, $x_1 \le {no.threshold:.2f}$"
    )


def test_depth(says, read, growing):
    for depth in (1, 2, 6, 13):
        says(f"| {depth} | {' | '.join(list(read(growing, depth=depth).values())[:3])} |")
    assert Tree().fit(moons.X, moons.y).get_depth() == 13
    assert sklearn_tree.DecisionTreeClassifier().fit(moons.X, moons.y).get_n_leaves() == 27


def test_growth_has_finished_once_every_training_point_is_right(read, growing):
    for depth, finished in [(2, False), (3, True), (4, True)]:
        accuracy = read(growing, data="XOR", depth=depth)["training accuracy"]
        assert growing.readout.finished == (accuracy == "1.000") == finished


def test_one_point_can_rebuild_a_branch(says, read, growing):
    growing.reset()
    fewer = growing.values["points"].removed(91)
    changed = read(growing, depth=13, points=fewer)["changed by your edits"].split()[0]
    says(f"{changed} of the 2,000", "blue point at ({:.2f}, {:.2f})".format(*moons.X[91]))
    before, after = Tree().fit(moons.X, moons.y), Tree().fit(fewer.X, fewer.y)
    assert moons.y[91] == 0 and before.nodes_[0].split[:2] == after.nodes_[0].split[:2]
    old, new = before.nodes_[2].split, after.nodes_[2].split
    upper = fewer.X[:, 1] > after.nodes_[0].split.threshold
    thresholds, gains = splits.gain_curve(fewer.X[upper, 0], fewer.y[upper])
    assert new.threshold < old.threshold - 0.3
    assert gains[abs(thresholds - old.threshold).argmin()] < new.gain == pytest.approx(gains.max())
    answers = before.predict(moons.X_test)
    moved = moons.X_test[answers != after.predict(moons.X_test)]
    assert np.hypot(*(moved - moons.X[91]).T).max() > 2


@pytest.mark.thorough
def test_removing_one_point_usually_changes_nothing():
    answers = Tree().fit(moons.X, moons.y).predict(moons.X_test)
    others = (Tree().fit(np.delete(moons.X, i, 0), np.delete(moons.y, i)) for i in range(40))
    assert np.mean([np.all(other.predict(moons.X_test) == answers) for other in others]) > 0.5


def test_greed_on_xor(says):
    yes = xor.X[:, 0] <= 0
    says(f"gains only {splits.gain(np.bincount(xor.y[yes]), np.bincount(xor.y[~yes])):.4f}")
    one, two, three = (Tree(depth).fit(xor.X, xor.y) for depth in (1, 2, 3))
    feature, threshold, _ = one.nodes_[0].split
    says(
        f"a cut on $x_{feature + 1}$ that misses 0 by {abs(threshold):.2f}",
        f"is only {two.score(xor.X_test, xor.y_test):.3f}",
        f"depth 3 to reach {three.score(xor.X_test, xor.y_test):.3f}",
    )
    assert two.score(xor.X, xor.y) < 1 == three.score(xor.X, xor.y)


@pytest.mark.parametrize("depth", [1, 4, None])
def test_the_boxes_drawn_are_the_trees_leaves(depth):
    tree = Tree(depth).fit(moons.X, moons.y)
    boxes = marks.boxes(tree.nodes_, panels.MOONS_VIEW)
    leaves = [place for place, node in enumerate(tree.nodes_) if not node.split]
    assert tree.apply(boxes[leaves].mean(axis=2)).tolist() == leaves
    assert np.diff(boxes[leaves]).prod(axis=1).sum() == pytest.approx(np.diff(boxes[0]).prod())


def test_the_diagram_answers_for_the_star(read, growing):
    read(growing, depth=13, star=(2.0, 1.0))
    words = [text.get_text() for text in growing.canvas.scene[1].texts]
    assert words == ["x₂ ≤ 0.34? no", "x₁ ≤ 1.56? no"]


@pytest.mark.thorough
def test_turning(says, read):
    panel = panels.turned()
    (few, high, line), (many, low, _) = (read(panel, angle=angle).values() for angle in (0, 45))
    says(f"from {few} leaves to {many}", f"from {high} to {low}", f"is {line} at every angle")
    panel.set(angle=90)
    linear, tree, _ = (drawn.get_ydata() for drawn in panel.canvas.scene[1].lines)
    assert len(linear) == 31 and len(set(linear)) == 1 and tree.min() > 0.9  # all in view


def test_only_the_order_of_a_feature_matters():
    leaves = Tree().fit(moons.X, moons.y).apply(moons.X)
    turned = moons.X @ [[1, 1], [1, -1]]
    for X, same in [(moons.X * [1, 1000] - 7, True), (np.log(moons.X + 2), True), (turned, False)]:
        assert np.array_equal(Tree().fit(X, moons.y).apply(X), leaves) == same


@pytest.mark.thorough
def test_bagging_and_the_forest(says, read):
    panel = panels.many_trees()
    single = [Tree(d).fit(moons.X, moons.y).score(moons.X_test, moons.y_test) for d in range(1, 14)]
    says(f"about as good as the tree of depth {np.argmax(single) + 1}")
    for name, features in [("both (bagging)", "both"), ("one (a forest)", "one, at random")]:
        ten, hundred = (
            read(panel, trees=trees, features=features)["the average's test accuracy"]
            for trees in (10, 100)
        )
        forest, answers = panels.whole_forest(features)
        typical = panel.readout.numbers["a typical tree's test accuracy"]
        says(f"| {name} | {typical} | {ten} | {hundred} |")
        assert float(hundred) == pytest.approx(max(single), abs=0.01)
        assert float(ten) - np.mean(answers == moons.y_test) > 5 * (float(hundred) - float(ten))
    small = c3.RandomForestClassifier(4, max_features=1, random_state=0).fit(moons.X, moons.y)
    drawn = on_grid(lambda X: small.predict_proba(X)[:, 1], panels.MOONS_VIEW, 200)
    assert np.array_equal(panels._votes(features)[3] / 4, drawn)
    unseen = np.mean([1 - len(set(rows)) / 200 for rows in forest.estimators_samples_])
    says(f"about {exercises.never_drawn.answer(200, 200):.0%} of the rows are left out")
    assert unseen == pytest.approx(0.367, abs=0.01)


@pytest.mark.thorough
def test_near_copies_make_the_out_of_bag_accuracy_too_high(says):
    point = np.arange(200).repeat(3)
    X, y = moons.X[point] + 0.01 * np.random.RandomState(0).randn(600, 2), moons.y[point]
    forest = ensemble.RandomForestClassifier(100, oob_score=True, random_state=0).fit(X, y)
    tested = forest.score(moons.X_test, moons.y_test)
    says(f"is then {forest.oob_score_:.2f}, but the test accuracy is only {tested:.2f}")
    forest.set_params(oob_score=False)
    by_group = cross_val_score(forest, X, y, groups=point, cv=GroupKFold(5)).mean()
    assert by_group == pytest.approx(tested, abs=0.02)


def test_the_variance_of_an_average(says):
    latex = r"\frac{T v + T(T - 1)\rho v}{T^2} = \rho v + \frac{(1 - \rho) v}{T}"
    says(latex.replace("T", r"n_\mathrm{trees}"))
    added_up, variance = map(parse, latex.split("="))
    assert is_zero(added_up - variance)
    T, v, rho = symbols("T v rho")
    alike, independent = (float(variance.subs({T: 2, v: 0.04, rho: each})) for each in (1, 0))
    pairs = np.array(list(itertools.product([0.2, -0.2], repeat=2)))
    assert [pairs[:, 0].var(), pairs.mean(axis=1).var()] == pytest.approx([alike, independent])
    says(f"is still {alike:g}", f"their average is {independent:g}")
    says(rf"gives {alike:g} if $\rho = 1$, and {independent:g} if $\rho = 0$")
    for count in (1, 2, 5):
        covariance = sp.Matrix(count, count, lambda i, j: v if i == j else rho * v)
        assert is_zero(sum(covariance) / count**2 - variance.subs(T, count))
    assert sp.limit(variance, T, sp.oo) == rho * v
    assert float(variance.subs({T: 3, v: 0.2, rho: 0.25})) == pytest.approx(
        exercises.three_trees.answer
    )


def test_the_chance_of_never_being_drawn():
    samples = list(itertools.product(range(3), repeat=4))
    assert exercises.never_drawn.answer(3, 4) == pytest.approx(
        np.mean([0 not in sample for sample in samples])
    )
    assert f"{exercises.never_drawn.answer(200, 200):.3f}" in exercises.never_drawn.explanation


def test_the_learners_split_grows_the_tree(says, read):
    panel = panels.your_tree(exercises.best_split.answer)
    for depth in (4, 2):
        leaves, accuracy, *ours = read(panel, depth=depth).values()
        assert [leaves, accuracy] == ours
    slip = panels.your_tree(exercises.unweighted_split)
    says(f"falls from {accuracy} to {slip.readout.numbers['your test accuracy']}")
    slip.set(depth=4)
    assert [text.get_text() for text in slip.canvas.scene[1].texts].count("1 : 0") == 3
    says("three questions split off only one point each")


@pytest.mark.parametrize(
    "function, words",
    [
        pytest.param(lambda X, y: ..., "not written yet", marks=pytest.mark.thorough),
        pytest.param(lambda X, y: 0.3, "must return 2 things", marks=pytest.mark.thorough),
        (lambda X, y: (0.3, 1), "feature comes first"),
        (lambda X, y: (0, 0.5), "every row the same way"),
    ],
)
def test_a_broken_split_gets_a_message(function, words):
    panel = panels.your_tree(function)
    assert words in panel.message and not panel.failed
    panel.set(depth=3)
    assert "depth 3" in panel.canvas.scene[1].texts[-1].get_text()


def by_scikit_learn(X, y):
    found = sklearn_tree.DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    return found.feature[0], found.threshold[0]


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("three_trees", "0.10", "Right"),
        ("three_trees", 0.067, "independent"),
        ("never_drawn", lambda n, draws: ((n - 1) / n) ** draws, "Right"),
        ("gini", lambda y: np.mean(y[:, None] != y), "Right"),
        ("gini", lambda y: 1 - sum(np.mean(y == k) ** 2 for k in range(3)), "Not yet"),
        ("best_split", by_scikit_learn, "Right"),
        ("best_split", lambda X, y: list(splits.best_split(X, y)[:2]), "Right"),
        ("best_split", lambda X, y: by_scikit_learn(X[:, :2], y), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))
