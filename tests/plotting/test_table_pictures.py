"""`explore` and `plot_decision_regions` on a real table: text, gaps and many features."""

import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import chapter3lib as c3
from chapter3lib.plotting import style
from chapter3lib.plotting.coding import Coding
from chapter3lib.plotting.plane import plane_of
from tests.helpers import Browser, pixels

penguins = pd.read_csv(c3.datasets.penguins_file())
X, y = penguins.drop(columns="species"), penguins["species"]


def pipeline():
    prepare = make_column_transformer(
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        remainder=OneHotEncoder(),  # which refuses any value that it has not seen
    )
    return make_pipeline(prepare, svm.SVC())


def test_coding_gives_the_table_back():
    table = X.assign(big=X.body_mass_g > 4000, kind=X.island.astype("category"))
    table["rings"] = pd.array([1, None] * 172, dtype="Int64")
    coding = Coding(table)
    pd.testing.assert_frame_equal(coding.decode(coding.rows), table.astype({"rings": float}))


def test_the_regions_are_the_models_answer_for_the_held_values():
    model = pipeline().fit(X, y)
    ax = c3.plot_decision_regions(model, X, y, features=("bill_length_mm", "island"))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Biscoe", "Dream", "Torgersen"]
    assert " ".join(ax.get_title().split()) == (
        "The other 5 features are held at their medians or commonest values "
        "2 rows with a missing value not drawn"
    )
    screen, seen = pixels(ax), set()
    for length, band in [(31, 0), (59, 0), (31, 1), (59, 1), (31, 2)]:
        island = ["Biscoe", "Dream", "Torgersen"][band]
        row = dict(X.median(numeric_only=True), sex="male", island=island, bill_length_mm=length)
        slot = list(model.classes_).index(model.predict(pd.DataFrame([row])[X.columns])[0])
        across, up = ax.transData.transform((length, band + 0.4)).astype(int)
        assert tuple(screen[-up, across]) == tuple(style.tint(slot))
        seen.add(slot)
    assert len(seen) > 1


def test_principal_components_are_scikit_learns():
    numbers = X.select_dtypes("number").dropna()
    plane, pca = plane_of(numbers, "pca"), make_pipeline(StandardScaler(), PCA(2))
    points = pca.fit_transform(numbers)
    assert plane.flatten(numbers) == pytest.approx(points)
    assert plane.lift(points).to_numpy() == pytest.approx(pca.inverse_transform(points))
    assert f"{pca[-1].explained_variance_ratio_[0]:.0%}" in plane.axis_names[0]
    with pytest.raises(ValueError, match="two numeric features"):
        plane_of(X[["sex", "year"]], "pca")


@pytest.mark.parametrize("features", [None, ("sex", "body_mass_g"), "pca"])
def test_explore_fits_the_whole_table_and_its_points_move(features):
    panel = c3.explore(pipeline(), X, y, features=features, svc__C=(0.01, 100))
    panel.set(svc__C=0.03)
    model = pipeline().set_params(svc__C=0.03).fit(X, y)
    assert panel.readout.numbers == {
        "training accuracy": f"{model.score(X, y):.3f}",
        "points": "344",
        "support vectors": f"{len(model[-1].support_)}",
    }
    page, before = Browser(panel), panel.values["points"].X
    page.edit(grip=0, to=[0.4, 0.4])
    assert panel.message == "" and np.any(before != panel.values["points"].X, axis=1).sum() == 1
    box = panel.canvas.figure.axes[0].get_position()
    page.edit(to=[box.x0 + 0.005, box.y1 - 0.005], label=0)
    assert panel.message == "" and panel.readout.numbers["points"] == "345"


def test_a_large_table_is_sampled_by_class():
    rows, labels = np.random.RandomState(0).randn(5001, 3), np.repeat(list("abc"), [4000, 1000, 1])
    panel = c3.explore(svm.LinearSVC(), rows, labels, max_rows=500)
    assert np.bincount(panel.values["points"].y).tolist() == [400, 100, 1]
    assert panel.readout.note == "A stratified sample of 501 of the 5,001 rows."
    whole = c3.explore(svm.LinearSVC(), rows, labels, max_rows=None).readout
    assert (whole.numbers["points"], whole.note) == ("5001", "")


def test_a_text_features_values_stay_text():
    names = {"Biscoe": "$a_b^$", "Dream": "<b>x</b>", "Torgersen": "=1+1"}
    table = X[["island", "year", "sex"]].replace(names).replace({"male": r"$\oops$"})
    ax = c3.plot_decision_regions(pipeline().fit(table, y), table, y)
    assert pixels(ax).any() and ax.get_title().endswith(r"sex = $\oops$")
    assert [label.get_text() for label in ax.get_yticklabels()] == sorted(names.values())
