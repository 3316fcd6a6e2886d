"""The worked project's prose, held to what its own code computes."""

from contextlib import redirect_stdout
from io import StringIO
from types import SimpleNamespace

import pandas as pd
import pytest
from scipy.stats import binomtest

import chapter3lib as c3

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("project_penguins")]


@pytest.fixture(scope="module")
def run(cells):
    """The notebook's variables, after all its cells have run."""
    names = {}
    with redirect_stdout(StringIO()):
        for cell in cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    return SimpleNamespace(**names)


def test_the_rows(run, says):
    raw, counts = pd.read_csv(c3.datasets.penguins_file(raw=True)), run.y.value_counts()
    years = raw["Date Egg"].str[:4]
    assert raw["Island"].nunique() == raw["Species"].nunique() == 3
    assert raw["Region"].nunique() == raw["Stage"].nunique() == 1
    assert raw["Comments"].str.contains("Sexing primers").any()
    says(
        f"from {years.min()} to {years.max()}",
        f"The file has {len(raw)} rows. In {raw['Sex'].isna().sum()} of them",
        f"{len(run.y)} birds: {counts['MALE']} males and {counts['FEMALE']} females",
        f"There are {run.nest.nunique()} nests, and no row is a copy",
    )
    assert not run.X.duplicated().any() and not run.X.isna().any(axis=None)


def test_a_nest_is_a_pair_and_is_never_divided(run):
    assert not pd.concat([run.nest, run.y], axis=1).duplicated().any()
    assert run.table.X.groupby(run.nest)["Date Egg"].nunique().max() == 1
    assert run.nest_number.nunique() < run.nest.nunique()
    assert set(run.nest_train).isdisjoint(run.nest_test)
    for fitted, held_out in run.folds:
        assert set(run.nest_train.iloc[fitted]).isdisjoint(run.nest_train.iloc[held_out])


def test_the_first_look(run, says):
    says(f"the right sex for {run.agrees.mean():.0%} of the training birds")
    medians = run.X_train[run.numbers].groupby([run.y_train, run.species]).median()
    assert (medians.loc["MALE"] > medians.loc["FEMALE"]).all(axis=None)
    assert medians["Culmen Depth (mm)"].unstack().idxmin(axis=1).eq("Gentoo").all()


def test_the_comparison(run, says):
    logistic, svm, knn = searches = list(run.searches.values())
    sds = [search.cv_results_["std_test_score"][search.best_index_] for search in searches]
    assert svm.best_score_ == pytest.approx(logistic.best_score_, abs=5e-4)
    says(
        f"most common class scores {run.scores.mean():.3f}",
        f"both score {logistic.best_score_:.3f}, and KNN scores {knn.best_score_:.3f}",
        f"the SDs are {min(sds):.3f} to {max(sds):.3f}",
        f"logistic regression with $C = {run.model[-1].C}$",
        f"a test accuracy near {logistic.best_score_:.2f}",
    )
    for search in searches:
        for name, best in search.best_params_.items():
            assert best in search.param_grid[name][1:-1]


def test_the_score_and_its_intervals(run, says):
    right, birds, nests = run.right.sum(), len(run.right), run.nest_test.nunique()
    narrow = binomtest(right, birds).proportion_ci(method="wilson")
    assert run.low < narrow.low < 0.85 < right / birds
    says(
        f"right for {right} of the {birds} test birds",
        f"**{right / birds:.2f}**, against {run.baseline.score(run.X_test, run.y_test):.2f}",
        f"The first interval, {narrow.low:.2f} to {narrow.high:.2f}",
        f"the {nests} nests: **{run.low:.2f} to {run.high:.2f}**",
        f"for {right} of {birds} birds that it had not seen. That is {right / birds:.0%}",
        f"from about {run.low:.0%} to {run.high:.0%}",
    )


def test_the_errors(run, says):
    males, females = (run.right[run.y_test == sex] for sex in ("MALE", "FEMALE"))
    says(f"{males.sum()} of the {len(males)} males, but only {females.sum()} of the {len(females)}")
    wrong = run.birds[~run.right]
    assert wrong["true"].value_counts().to_dict() == {"FEMALE": 6, "MALE": 1}
    says("six of the seven errors are females")

    medians = run.X_train[run.numbers].groupby([run.y_train, run.species]).median()
    above = wrong[run.numbers] - medians.loc["FEMALE"].loc[wrong["Species"]].to_numpy()
    female = wrong["true"] == "FEMALE"
    assert (above.loc[female, ["Body Mass (g)", "Culmen Depth (mm)"]] > 0).all(axis=None)
    assert (above.loc[~female, "Culmen Depth (mm)"] < 0).all()

    first, second = sorted(p for p in wrong["P(male)"] if 0.4 < p < 0.6)
    surest = wrong.loc[wrong["P(male)"].idxmax()]
    bill = surest["Culmen Length (mm)"]
    assert bill > medians["Culmen Length (mm)"].max() + 5
    assert (wrong["Species"] == "Chinstrap").sum() == 4
    chinstraps = (run.birds["Species"] == "Chinstrap").sum()
    says(
        f"probabilities of {first:.2f} and {second:.2f}",
        f"{surest['P(male)']:.2f} to a female {surest['Species']} with a bill of {bill:.0f} mm",
        f"Four of the seven errors are Chinstraps, although only {chinstraps} of the 84",
    )
