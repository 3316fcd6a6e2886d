"""A picture asks a model only about values that it can take, and leaves other models alone."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    OrdinalEncoder,
    PowerTransformer,
    StandardScaler,
)
from sklearn.tree import DecisionTreeClassifier

import chapter3lib as c3
from chapter3lib.plotting import style
from chapter3lib.plotting.classes import Classes
from chapter3lib.plotting.coding import Coding
from chapter3lib.plotting.domain import Domain, domain_of
from tests.helpers import pixels
from tests.plotting.looking import marks

random = np.random.RandomState(0)
CODED = np.c_[np.tile([1, 2, 3], 20), random.randint(0, 4, 60)].astype(float)
MIDDLE = (CODED[:, 0] == 2).astype(int)
POSITIVE = random.lognormal(size=(60, 2))
LARGE = (POSITIVE.prod(axis=1) > 1).astype(int)


def painted(ax, spots):
    """The colour of the regions at each spot, whatever is drawn over them."""
    image = ax.images[0].get_array()
    across, up = (ax.transLimits.transform(spots) * len(image)).astype(int).T
    return image[up, across].tolist()


def colours(slots):
    return [style.tint(slot).tolist() for slot in slots]


def encoded(encoder, last=None):
    columns = make_column_transformer((encoder, [0]), remainder="passthrough")
    return make_pipeline(columns, last or DecisionTreeClassifier(random_state=0))


READERS = {
    "ignores": lambda: encoded(OneHotEncoder(handle_unknown="ignore"), LogisticRegression()),
    "refuses": lambda: encoded(OneHotEncoder()),
    "ordinal": lambda: encoded(OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=9)),
    "rounds down": CategoricalNB,
    "nested": lambda: VotingClassifier([("only", READERS["ignores"]())]),
    "boosting": lambda: HistGradientBoostingClassifier(categorical_features=[0], max_iter=8),
}
BANDS, IN_BANDS = [(x, 1.2) for x in (0.9, 1.4, 1.6, 2.4, 2.6, 3.1)], [0, 0, 1, 1, 0, 0]


@pytest.mark.parametrize("name", READERS)
def test_each_code_has_a_band_in_any_view(name):
    ax = c3.plot_decision_regions(READERS[name]().fit(CODED, MIDDLE), CODED, MIDDLE)
    assert painted(ax, BANDS) == colours(IN_BANDS) and list(ax.get_xticks()) == [1, 2, 3]
    ax.set(xlim=(-5, 9), ylim=(-5, 9))
    pixels(ax)
    assert painted(ax, [*BANDS, (-4, -4), (8, 8)]) == colours([*IN_BANDS, 0, 0])


@pytest.mark.parametrize("name", ["ignores", "refuses", "rounds down"])
def test_a_moved_or_added_point_takes_the_nearest_code(name):
    panel = c3.explore(READERS[name](), CODED, MIDDLE)
    panel.set(points=panel.values["points"].moved(0, (2.8, -0.2)).added((1.7, 1), 1))
    assert painted(panel.canvas.scene, BANDS) == colours(IN_BANDS)
    assert panel.readout.numbers["training accuracy"] == "1.000"
    assert "2.8" not in panel.script() and "1.7" not in panel.script()


def test_a_code_whose_last_point_has_gone():
    panel = c3.explore(READERS["refuses"](), np.r_[CODED, [[4, 0]]], [*MIDDLE, 1])
    assert painted(panel.canvas.scene, [(4, 1)]) == colours([1])
    panel.set(points=panel.values["points"].removed(60))
    assert painted(panel.canvas.scene, [(4, 1)]) == colours([0])


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
@pytest.mark.parametrize("codes", [(1, 2), (0.5, 1.5)])
def test_a_code_is_held_at_a_value_that_occurs(kind, codes):
    X = kind(np.c_[np.tile(codes, 30), POSITIVE])
    model = READERS["refuses"]().fit(X, LARGE)
    ax = c3.plot_decision_regions(model, X, LARGE, features=(1, 2))
    assert ax.get_title().endswith(f"= {codes[0]}")
    assert painted(ax, [(0.1, 0.1), (4, 4)]) == colours([0, 1])


@pytest.mark.parametrize("name", ["ignores", "refuses"])
def test_codes_on_the_plane_of_principal_components(name):
    panel = c3.explore(READERS[name](), CODED, MIDDLE, features="pca")
    assert painted(panel.canvas.scene, panel.values["points"].X) == colours(MIDDLE)


STEPS = {
    "log": lambda: FunctionTransformer(np.log),
    "log1p": lambda: FunctionTransformer(np.log1p),
    "root": lambda: FunctionTransformer(np.sqrt),
    "Box-Cox": lambda: PowerTransformer("box-cox"),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_that_needs_positive_values_keeps_its_true_boundary(name):
    model = make_pipeline(STEPS[name](), svm.SVC(kernel="linear")).fit(POSITIVE, LARGE)
    ax = c3.plot_decision_regions(model, POSITIVE, LARGE)
    ax.set(xlim=(-3, 4), ylim=(-3, 4))
    pixels(ax)
    for width, z in ((1.6, 0), (0.9, 1)):
        line = marks(ax, linewidth=width)
        scores = model.decision_function(line[np.all(line > 0.3, axis=1)])
        assert np.abs(scores) == pytest.approx(z, abs=0.05)
    assert painted(ax, [(-2, -2), (3, 3)]) == colours([0, 1])


@pytest.mark.parametrize("features", [None, "pca"])
@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(STEPS["log"](), DecisionTreeClassifier()),  # which would take the NaN
        make_pipeline(STEPS["Box-Cox"](), LogisticRegression()),
        make_pipeline(SelectKBest(chi2, k=2), LogisticRegression()),
        MultinomialNB(),
    ],
)
def test_a_point_that_is_added_below_zero(model, features):
    panel = c3.explore(model, POSITIVE, LARGE, features=features)
    panel.set(points=panel.values["points"].added((-3, -3), 0))
    assert (panel.message, panel.readout.note, panel.readout.numbers["points"]) == ("", "", "61")


def test_a_menu_that_swaps_in_a_logarithm():
    steps = [StandardScaler(), STEPS["log"]()]
    model = Pipeline([("first", steps[0]), ("last", LogisticRegression())])
    panel = c3.explore(model, POSITIVE, LARGE, first=steps)
    panel.set(points=panel.values["points"].added((-0.25, 1), 0))
    assert "-0.25" in panel.script()
    panel.set(first=steps[1])
    assert "-0.25" not in panel.script()


@pytest.mark.parametrize(
    "model",
    [
        svm.SVC(),
        c3.SVC(kernel="linear"),
        make_pipeline(StandardScaler(), c3.LogisticRegression()),
        KNeighborsClassifier(1),
        KNeighborsClassifier(3, weights="distance"),
        c3.KNeighborsClassifier(3),
        DecisionTreeClassifier(random_state=0),
    ],
)
@pytest.mark.parametrize(
    "X, y",
    [
        (CODED, MIDDLE),
        (POSITIVE, LARGE),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]),
        ([[1, 1], [2, 1], [3, 3], [4, 5]], [0, 0, 1, 1]),
        ([[1, 0], [2, 0], [3, 0], [4, 0]], [0, 0, 1, 1]),
    ],
)
def test_a_model_of_ordinary_numbers_is_asked_everywhere(model, X, y):
    coding = Coding(X)
    assert domain_of(model.fit(X, y), coding, Classes([y]), coding.rows, [0, 1]) == Domain()


def test_ties_between_neighbours_are_not_taken_for_codes():
    random = np.random.RandomState(1)
    for _ in range(100):
        X, y = random.randint(0, 2, (6, 2)), np.r_[0, 1, random.randint(0, 2, 4)]
        model, coding = c3.KNeighborsClassifier(3).fit(X, y), Coding(X)
        assert domain_of(model, coding, Classes([y]), coding.rows, [0, 1]) == Domain()


def test_whole_numbers_that_the_pipeline_turns_into_text():
    table = pd.DataFrame(CODED.astype(int), columns=["code", "count"])
    as_text = FunctionTransformer(lambda table: table.astype(str))
    model = make_pipeline(as_text, OneHotEncoder(handle_unknown="ignore"), LogisticRegression())
    ax = c3.plot_decision_regions(model.fit(table, MIDDLE), table, MIDDLE)
    assert painted(ax, BANDS) == colours(IN_BANDS)


def test_a_rule_that_has_only_predict():
    rule = SimpleNamespace(predict=lambda X: (X[:, 0] == 2).astype(int))
    assert painted(c3.plot_decision_regions(rule, CODED, MIDDLE), BANDS) == colours(IN_BANDS)
