"""`score` is scikit-learn's accuracy, on its quick path and off it."""

import numpy as np
import pytest
from sklearn.metrics import accuracy_score

import chapter3lib as c3

DATA = c3.datasets.moons()


@pytest.mark.parametrize("names", [[0, 1], [-1, 1], [False, True], [2.0, 5.0], ["no", "yes"]])
@pytest.mark.parametrize("form", [np.asarray, list, lambda y: y[:, None]])
def test_it_is_the_accuracy_for_labels_of_any_kind(names, form):
    y = np.array(names)[DATA.y]
    model = c3.SVC(kernel="linear").fit(DATA.X, y)
    predicted, weights = model.predict(DATA.X), np.arange(len(y))
    assert model.score(DATA.X, form(y)) == accuracy_score(y, predicted) < 1
    weighted = accuracy_score(y, predicted, sample_weight=weights)
    assert model.score(DATA.X, form(y), weights) == weighted


def test_labels_that_do_not_fit_are_refused():
    model = c3.SVC().fit(DATA.X, DATA.y)
    with pytest.raises(ValueError, match="inconsistent numbers"):
        model.score(DATA.X, DATA.y[:1])
    with pytest.raises(ValueError, match="Mix of label"):
        model.score(DATA.X, DATA.y.astype(str))
