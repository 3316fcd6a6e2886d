"""What lesson 19 says about forests in general, tried on many of them."""

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.datasets import load_wine, make_moons
from sklearn.inspection import permutation_importance
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from tests.helpers import ROOT

moons = c3.datasets.moons()
TRAIN, TEST = (moons.X, moons.y), (moons.X_test, moons.y_test)
LESSON = (ROOT / "notebooks/src/19_trees_forests.py").read_text(encoding="utf-8")


def Forest(count=50, **settings):
    return ensemble.RandomForestClassifier(count, random_state=0, **settings)


def test_the_test_accuracy_levels_off():
    forest = Forest(500).fit(*TRAIN)
    p = np.array([tree.predict_proba(moons.X_test)[:, 1] for tree in forest.estimators_])
    accuracy = np.mean((2 * p.cumsum(axis=0) > np.arange(1, 501)[:, None]) == moons.y_test, axis=1)
    assert accuracy[30:] == pytest.approx(0.89, abs=0.008) and accuracy[0] < 0.87
    assert sum(tree.get_n_leaves() for tree in forest.estimators_) > 2000


def test_two_trees_foretell_the_variance_of_eight_and_the_out_of_bag_score_is_fair():
    floors = []
    for offered in (2, 1):
        forests = [
            c3.RandomForestClassifier(8, max_features=offered, random_state=seed).fit(
                *make_moons(200, noise=0.3, random_state=seed)
            )
            for seed in range(100, 140)
        ]
        p = np.array([[tree.predict(moons.X_test) for tree in f.estimators_] for f in forests])
        u = p - p.mean(axis=0)
        v, floor = np.mean(u[:, :2] ** 2), np.mean(u[:, 0] * u[:, 1])
        assert np.mean(u.mean(axis=1) ** 2) == pytest.approx(floor + (v - floor) / 8, rel=0.1)
        floors.append(floor)
        misses = np.array([forest.oob_score_ - forest.score(*TEST) for forest in forests])
        assert misses.mean() < -0.01 and misses.std() == pytest.approx(0.02, abs=0.008)
    assert floors[1] < floors[0]


def test_a_forest_needs_no_scaling():
    forest, wine = c3.RandomForestClassifier(30, random_state=0), load_wine(return_X_y=True)
    for model in (forest, make_pipeline(StandardScaler(), forest)):
        score = cross_val_score(model, *wine, cv=c3.datasets.folds()).mean()
        assert f"a forest of 30 trees has a CV accuracy of {score:.3f} with or without" in LESSON


def test_hiding_features_harms_when_most_are_useless():
    random = np.random.RandomState(0)
    X, X_test = (np.c_[rows, random.randn(len(rows), 50)] for rows in (moons.X, moons.X_test))
    one, every = (
        Forest(max_features=offered).fit(X, moons.y).score(X_test, moons.y_test)
        for offered in (1, None)
    )
    assert one < every - 0.05


def test_the_limit_can_overfit_and_boosting_can_too():
    y = moons.y ^ (np.random.RandomState(0).rand(200) < 0.2)
    deep, *limited = (
        Forest(200, **settings).fit(moons.X, y).score(*TEST)
        for settings in ({}, {"min_samples_leaf": 5}, {"max_depth": 4})
    )
    assert deep < min(limited) - 0.02
    assert all(Forest(few).fit(moons.X, y).score(*TEST) < deep + 0.01 for few in (1, 5, 25))
    boosted = ensemble.HistGradientBoostingClassifier(max_iter=500).fit(moons.X, y)
    accuracy = [np.mean(said == moons.y_test) for said in boosted.staged_predict(moons.X_test)]
    assert accuracy[-1] < max(accuracy) - 0.03


def test_twin_columns_cover_for_each_other():
    def importance(columns):
        forest = Forest().fit(moons.X[:, columns], moons.y)
        rows = moons.X_test[:, columns]
        return permutation_importance(forest, rows, moons.y_test, random_state=0).importances_mean

    twins, alone = importance([0, 1, 1])[1:], importance([0, 1])[1]
    assert "each looks less important than it would alone" in LESSON and twins.max() < alone
    assert [*twins, alone] == pytest.approx([0.14, 0.06, 0.21], abs=0.02)
