from collections import Counter

import numpy as np
import pytest
from sklearn import neighbors
from sklearn.datasets import load_digits, load_wine
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.algorithms import knn
from chapter3lib.algorithms.minkowski import minkowski
from chapter3lib.exercises import knn as exercises
from chapter3lib.live import attempt
from chapter3lib.panels import knn as panels
from chapter3lib.plotting import style
from chapter3lib.plotting.grid import on_grid

moons, iris = c3.datasets.moons(), c3.datasets.iris()


def cv(model, X, y):
    return cross_val_score(model, X, y, cv=c3.datasets.folds()).mean()


@pytest.fixture(scope="module")
def panel():
    return panels.neighbours()


def test_how_many_voters(says, read, panel):
    for k in (1, 15, 199):
        shown = read(panel, k=k)
        says(f"| {k} | {shown['training accuracy']} | {shown['test accuracy']} |")
    farthest = minkowski(moons.X_test, moons.X, 2).argmax(axis=1)
    everyone = c3.KNeighborsClassifier(199).fit(moons.X, moons.y)
    assert np.all(everyone.predict(moons.X_test) != moons.y[farthest])
    says("from 5 to 41")
    assert cv(c3.KNeighborsClassifier(1), moons.X, moons.y) > 0.88
    for k in (5, 9, 15, 25, 41):
        assert cv(c3.KNeighborsClassifier(k), moons.X, moons.y) == pytest.approx(0.9, abs=0.015)
    read(panel, data="Iris", k=199)
    assert "limited to 105" in panel.readout.note


def test_four_examples_by_hand(says):
    X, y, query = np.array([[1, 0], [0, 2], [-3, 0], [3, 4]]), [0, 1, 1, 0], [[0, 0]]
    distances = np.hypot(*X.T)
    says(" | ".join(f"({a}, {b})" for a, b in X).replace("-", "−"), " | ".join(map(str, y)))
    says(" | ".join(f"{distance:g}" for distance in distances))
    for k, weights, winner in [(1, "uniform", 0), (3, "uniform", 1), (3, "distance", 0)]:
        assert c3.KNeighborsClassifier(k, weights=weights).fit(X, y).predict(query) == winner
    says(f"1/2 + 1/3 = {np.sum(1 / distances[1:3]):.2f}")


def test_distances_by_hand(says):
    one, two, three, largest = (
        minkowski(np.zeros((1, 2)), np.array([[3.0, 4.0]]), p).item() for p in (1, 2, 3, np.inf)
    )
    says(f"$p = 1$ gives {one:g}, and $p = 2$ gives {two:g}", f"^{{1/3}} = {three:.2f}$")
    says(f"the largest gap: {largest:g} for", f"distance is {np.hypot(0.3, 500):.4f}")


def test_the_neighbours_of_a_digit(says):
    X, y = load_digits(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    model = c3.KNeighborsClassifier(5).fit(X, y)
    right = model.predict(X_test) == y_test
    shown = [0, np.flatnonzero(~right)[0]]
    first, second = y[model.kneighbors(X_test[shown])[1]].tolist()
    assert y_test[shown].tolist() == [1, 2] and right[0]
    assert (first, second) == ([1, 1, 1, 4, 1], [2, 2, 1, 1, 1])
    says("The first query is a 1, and four of its five", "The second is a 2.")
    says("are {}, {}, {}, {} and {}.".format(*first), "with {}, {}, {}, {} and {}.".format(*second))
    says(f"enough for {right.mean():.0%} of the test images")


def test_a_split_by_hand(says):
    tree = c3.KDTree(np.array([[1.0], [2], [7], [9]]), leaf_size=2)
    says(f"two halves at the value {tree.root.value:g}", f"at distance {tree.root.value - 3:g},")
    assert sorted(tree.measured([[3.0]], k=1)[0]) == [0, 1]


def test_the_panel_shows_the_classifiers_own_tie_rule(read, panel):
    model = c3.KNeighborsClassifier(2).fit(moons.X, moons.y)
    shown = read(panel, k=2, query=(tied := (1.3, 1.21)))
    assert moons.y[model.kneighbors([tied])[1]].tolist() == [[1, 0]]
    assert (shown["votes"], shown["the query is called"]) == ("1 : 1", "class 0")
    assert model.predict([tied]) == 0 and "tied" in panel.readout.note


def test_the_panel_runs_the_estimators_own_vote(monkeypatch, read, panel):
    honest = read(panel, k=5)
    monkeypatch.setattr(knn, "vote", lambda labels, M, vote=knn.vote: vote(labels, M)[:, ::-1])
    rigged = read(panel, k=5)
    assert rigged["votes"] == honest["votes"][::-1] != honest["votes"]
    assert float(rigged["test accuracy"]) == pytest.approx(1 - float(honest["test accuracy"]), 0.02)


def test_diamond_circle_square():
    assert np.abs(panels.ball(1)).sum(axis=1) == pytest.approx(1)
    assert np.hypot(*panels.ball(2).T) == pytest.approx(1)
    assert np.abs(panels.ball(np.inf)).max(axis=1) == pytest.approx(1)


@pytest.mark.thorough
def test_spikes(says, read):
    panel, sets = panels.spikes(), [c3.datasets.spiky(seed) for seed in range(20)]
    shares = []
    for p, name in [(1, "1"), (2, "2"), (np.inf, r"\infty")]:
        model = neighbors.KNeighborsClassifier(5, p=p)
        score = np.mean([model.fit(s.X, s.y).score(s.X_test, s.y_test) for s in sets])
        shown = read(panel, p=p)
        assert shown["test accuracy"] == f"{score:.2f}"
        says(f"{score:.2f} at $p = {name}$")
        shares.append(int(shown["its share of the sum"][:-1]))
    assert shares == sorted(shares) and shares[-1] == 100
    calm = {read(panel, p=p, spiky=False)["test accuracy"] for p in panels.FEW_ORDERS}
    says(f"every $p$ reaches {' or '.join(sorted(calm))}")


def test_only_the_spikes_differ_between_the_two_sets_of_gaps():
    spiked = panels.example_gaps(0.1) != panels.example_gaps(0.0)
    assert 0 < spiked.sum() < 10 and spiked[panels.example_gaps(0.1).argmax()]


@pytest.mark.thorough
def test_standardizing_helps_wine_and_harms_the_digits(says):
    wine, digits, model = load_wine(), load_digits(), neighbors.KNeighborsClassifier(1)
    for data, words in [(wine, "from {:.3f} to {:.3f}"), (digits, "from {:.3f} down to {:.3f}")]:
        models = model, make_pipeline(StandardScaler(), model)
        says(words.format(*(cv(m, data.data, data.target) for m in models)))
    says(f"{wine.data.shape[1]} chemical", f"whose {digits.data.shape[1]} features")
    sizes = abs(StandardScaler().fit_transform(digits.data)).max(axis=0)
    assert sizes.max() > 40 and sizes.argmax() % 8 in (0, 7)  # a speck at the rim
    assert wine.feature_names[wine.data.max(axis=0).argmax()] == "proline"
    assert np.sum(wine.data.max(axis=0) < 10) > 6


@pytest.mark.thorough
def test_the_tree(says, read):
    panel, count = panels.tree_search(), "distances by the tree"
    tree = c3.KDTree(moons.X)
    root = tree.root
    corner = read(panel, query=(root.value, root.left.value))[count]
    assert int(read(panel, k=1, query=tuple(moons.X[0]))[count]) <= 16 < int(corner)
    counts = on_grid(lambda Q: list(map(len, tree.measured(Q, 5))), panels.MOONS_VIEW, 12)
    says(f"As few as {counts.min()}", "can pass 80")
    assert [read(panel, query=at)[count] for at in [(1.69, -0.76), (-0.44, 0.66)]] == ["12", "88"]
    assert np.sum(panel.canvas.scene[0].collections[0].get_facecolor()[:, 3] > 0) == 7
    random = np.random.RandomState(0)
    flat = c3.KDTree(random.rand(10_000, 2)).measured(random.rand(20, 2), 5)
    says(f"{np.mean([len(rows) for rows in flat]):.0f} instead of 10,000")
    says(f"{0.0005 ** (1 / 2):.2f} of the full range", f"but {0.0005 ** (1 / 20):.2f} for $m = 20$")


def test_a_tree_still_helps_if_twenty_features_spread_in_two_directions():
    random = np.random.RandomState(0)
    X = random.rand(10_020, 2) @ random.randn(2, 20)
    assert np.mean([len(rows) for rows in c3.KDTree(X[20:]).measured(X[:20], 5)]) < 500


def test_the_line_of_code_agrees_on_iris_where_distances_tie(says, read, panel):
    shown = read(panel, data="Iris")
    ours = eval(panel.readout.code, {"c3": c3, "X": iris.X, "y": iris.y})
    theirs = neighbors.KNeighborsClassifier(1).fit(iris.X, iris.y)
    mine, other = (f"{model.score(iris.X_test, iris.y_test):.3f}" for model in (ours, theirs))
    assert shown["test accuracy"] == mine and "equally far" in panel.script()
    says(f"we score {mine} where scikit-learn scores {other}")
    (flower,) = iris.X_test[ours.predict(iris.X_test) != theirs.predict(iris.X_test)]
    assert sorted(iris.y[(flower == iris.X).all(axis=1)]) == [1, 2]


def test_p_changes_iris_neighbours_but_not_its_votes(says):
    models = [c3.KNeighborsClassifier(5, p).fit(iris.X, iris.y) for p in panels.ORDERS]
    assert {model.score(iris.X_test, iris.y_test) for model in models} == {1}
    first, last = (np.sort(models[end].kneighbors(iris.X_test)[1]) for end in (0, -1))
    says(f"{(first != last).any(axis=1).sum()} of the {len(first)} test flowers")


def test_the_triangle_inequality_holds_from_one_upwards():
    X = np.random.RandomState(0).randn(30, 3)
    for p in (0.5, 0.9, *panels.ORDERS):
        D = minkowski(X, X, p)
        assert np.all(D[:, None] <= D[:, :, None] + D + 1e-12) == (p >= 1)


@pytest.mark.thorough
def test_the_largest_gap_is_nearly_always_a_spike():
    wild, calm = (abs(np.diff(c3.datasets.spiky(0, share).X, axis=0)) for share in (0.1, 0))
    assert np.mean((wild != calm)[np.arange(len(wild)), wild.argmax(axis=1)]) > 0.9
    for k in (1, 5, 25, 100, 199):
        assert panels.spiky_accuracies(0.1, k).argmax() == 0
    assert panels.spiky_accuracies(0.0, 5).argmax() > 0  # another p can win


def test_dropping_the_spare_examples(says, read):
    panel = panels.cells()
    whole, thinned = read(panel, n=200), read(panel, n=200, thinned=True)
    kept = int(thinned["examples kept"].split()[0])
    says(f"drop {200 - kept} of the 200", f"The other {kept} give the same regions")
    says(f"the same test accuracy, {whole['test accuracy']}")
    assert whole["test accuracy"] == thinned["test accuracy"]


@pytest.mark.parametrize("seed", range(6))
def test_the_cells_are_those_of_the_classifier_and_thinning_moves_no_boundary(seed):
    random = np.random.RandomState(seed)
    X = random.randn([2, 3, 10, 40, 40, 200][seed], 2)
    y = (X[:, 0] + random.randn(len(X)) / 2 > 0).astype(int)
    X[-1], y[:2] = X[0] if seed == 4 else X[-1], (0, 1)  # one set has twins
    pairs, ends = panels.sides(X)
    D = minkowski(ends.mean(axis=1), X, 2)
    assert np.allclose(np.take_along_axis(D, pairs, axis=1), D.min(axis=1, keepdims=True))
    kept, queries = np.unique(pairs[y[pairs[:, 0]] != y[pairs[:, 1]]]), 3 * random.randn(3000, 2)
    whole, thinned = (c3.KNeighborsClassifier(1).fit(X[r], y[r]) for r in (slice(None), kept))
    assert np.array_equal(whole.predict(queries), thinned.predict(queries))


def test_distance_weights(says, read):
    panel = panels.weighted()
    for k, words in [(199, "goes from {} to {}"), (15, "score {}, and weighted ones {}")]:
        shown = [read(panel, k=k, weights=weights) for weights in ("uniform", "distance")]
        says(words.format(*(each["test accuracy"] for each in shown)))
    for k in range(1, 200, 9):
        model = c3.KNeighborsClassifier(k, weights="distance").fit(moons.X, moons.y)
        assert model.score(moons.X, moons.y) == 1


def voting(choose, last=lambda k: k, first=0, features=None):
    """A learner's function: `choose` is given the voters' labels, nearest first."""

    def knn_predict(X, y, queries, k, p):
        D = np.linalg.norm((queries[:, None] - X)[..., :features], ord=p, axis=2)
        return [choose(y[row[first : last(k)]]) for row in D.argsort(axis=1)]

    return knn_predict


def commonest(labels):
    return Counter(labels).most_common(1)[0][0]


def only_without_ties(labels):
    (winner,) = np.flatnonzero(np.bincount(labels) == np.bincount(labels).max())
    return float(winner)


def fitted(**settings):
    return lambda X, y, Q, k, p: (
        neighbors.KNeighborsClassifier(k, p=p, **settings).fit(X, y).predict(Q)
    )


@pytest.mark.thorough
def test_the_learners_vote_is_drawn(read):
    panel = panels.your_vote(voting(commonest))  # it breaks ties in another way
    for values in ({}, {"k": 2, "p": 1}, {"k": 44, "p": 10}):
        assert read(panel, **values)["tiles that differ"].startswith("0 of")
    by_mean = voting(lambda labels: round(labels.mean()))
    slip = panels.your_vote(by_mean)
    assert int(slip.readout.numbers["tiles that differ"].split()[0]) > 50
    X, y = slip.values["points"].X, slip.values["points"].y
    shares = c3.KNeighborsClassifier(15).fit(X, y).predict_proba(panels.tile_centres())
    assert np.any(
        (np.array(by_mean(X, y, panels.tile_centres(), 15, 2)) == 1) & (shares[:, 1] == 0)
    )


def endless(*_):
    while True:
        pass


@pytest.mark.thorough
@pytest.mark.parametrize(
    "function, words",
    [
        (lambda *_: ..., "not written yet"),
        (lambda *_: [][0], "IndexError"),
        (lambda X, y, *_: y, "shape"),
        (voting(lambda labels: np.nan), "NaN"),
        (voting(np.mean), "none of the labels"),
        (endless, "never end"),
    ],
)
def test_a_broken_vote_gets_a_message_and_leaves_the_ghost(function, words, monkeypatch):
    monkeypatch.setattr(attempt, "SECONDS", 0.3 if function is endless else 20)
    panel = panels.your_vote(function)
    assert words in panel.message and not panel.failed
    assert any(line.get_color() == panels.GHOST["color"] for line in panel.canvas.scene.lines)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        *[("everyone_votes", answer, "Right") for answer in ("60%", "3/5", 60 / 100)],
        *[("crossover", answer, "Right") for answer in (1.7095, "1,71", "log(2)/log(1.5)")],
        *[("crossover", answer, "Not yet") for answer in (1.7, 1.72, 1.716)],
        ("knn_predict", voting(commonest), "Right"),
        ("knn_predict", voting(only_without_ties), "Right"),
        ("knn_predict", fitted(), "Right"),
        ("knn_predict", lambda *case: voting(commonest)(*case[:4], 2), "p is not being used"),
        ("knn_predict", fitted(weights="distance"), "Not yet"),
        ("knn_predict", voting(lambda labels: round(labels.mean())), "Labels are names"),
        ("knn_predict", voting(lambda labels: int(labels.mean() > 0.5)), "Not yet"),
        (
            "knn_predict",
            voting(lambda labels: np.argmax([sum(labels == c) for c in range(10)])),
            "Not yet",
        ),
        ("knn_predict", voting(commonest, features=2), "first two features"),
        ("knn_predict", voting(commonest, features=4), "Not yet"),
        ("knn_predict", voting(commonest, lambda k: k + 1), "`k = 7`, 8 neighbours vote"),
        ("knn_predict", voting(commonest, lambda k: k - 1), "`k = 7`, 6 neighbours vote"),
        ("knn_predict", voting(commonest, lambda k: 5), "`k = 7`, 5 neighbours vote"),
        ("knn_predict", voting(commonest, lambda k: 7), "`k = 4`, 7 neighbours vote"),
        ("knn_predict", voting(commonest, lambda k: 1), "only the nearest"),
        ("knn_predict", voting(commonest, lambda k: k + 1, first=1), "has no vote"),
        ("knn_predict", lambda X, y, Q, k, p: voting(commonest)(X, y, Q, k, int(p)), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))


def test_exercises_hold_for_real_models():
    X, y = np.random.RandomState(0).randn(100, 2), np.arange(100) >= 60
    assert c3.KNeighborsClassifier(100).fit(X, y).score(X, y) == exercises.everyone_votes.answer
    assert 2 ** (1 / exercises.crossover.answer) == pytest.approx(1.5, abs=1e-3)
    for X, y, queries, k, p in exercises.knn_predict.cases():
        theirs = neighbors.KNeighborsClassifier(k, p=p).fit(X, y).predict(queries)
        assert np.array_equal(exercises.knn_predict.answer(X, y, queries, k, p), theirs)


def test_an_odd_k_can_tie_two_of_three_classes(says):
    says("five votes can still split 2 : 2 : 1")
    model = c3.KNeighborsClassifier(5).fit(np.arange(5)[:, None], [0, 0, 1, 1, 2])
    assert model.predict_proba([[2]])[0] == pytest.approx([0.4, 0.4, 0.2])


def test_large_numbers_with_small_gaps_drown_nothing(says):
    says("A feature whose values spread widely has large gaps")
    data = c3.datasets.moons()
    plain, shifted = (
        c3.KNeighborsClassifier(5).fit(data.X + shift, data.y).predict(data.X_test + shift)
        for shift in ([0, 0], [0, 1000])
    )
    assert np.array_equal(plain, shifted)


def test_a_tree_can_measure_every_point_even_in_the_plane(says):
    says("It usually skips most of the points")
    angles = np.linspace(0, 6.28, 2000)
    tree = c3.KDTree(np.c_[np.cos(angles), np.sin(angles)])
    assert [len(rows) for rows in tree.measured(np.zeros((1, 2)), k=5)] == [2000]


def test_the_suggested_edit(edited, says):
    panel = panels.neighbours(k=2, fit=edited("p=p", 'p=p, weights="distance"'))
    says(f"and so is the test accuracy, {panel.readout.numbers['test accuracy']}.")
    assert "weights='distance'" in panel.readout.code
    two = c3.KNeighborsClassifier(2, weights="distance").fit(moons.X, moons.y)
    one = c3.KNeighborsClassifier(1).fit(moons.X, moons.y)
    assert np.array_equal(*(on_grid(m.predict, panels.MOONS_VIEW, 40) for m in (one, two)))


def test_the_function_names_the_classes_as_the_data_do():
    for name, load in panels.SETS.items():
        data = load()
        for label, expected in enumerate(data.class_names):
            query = data.X[data.y == label].mean(axis=0)
            _, numbers = panels.fit_knn(data.X, data.y, data.X, data.y, 15, 2, query, name)
            assert numbers["the query is called"] == expected


@pytest.mark.thorough
def test_other_edits_are_drawn_without_a_false_ball(edited):
    usual = "c3.KNeighborsClassifier(n_neighbors=k, p=p)"
    for old, new in [
        (usual, "c3.LogisticRegression()"),
        (usual, f"make_pipeline(StandardScaler(), {usual})"),
        ("fit(X, y)", "fit(X[::2], y[::2])"),
    ]:
        fit = edited(old, new, make_pipeline=make_pipeline, StandardScaler=StandardScaler)
        panel = panels.neighbours(k=5, fit=fit)
        assert not panel.message
        assert all(line.get_color() != style.ACCENT for line in panel.canvas.scene[0].lines)
