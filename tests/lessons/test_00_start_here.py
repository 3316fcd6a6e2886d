import numpy as np
from scipy.ndimage import label

import chapter3lib as c3
from chapter3lib.plotting.grid import on_grid, padded_limits

moons = c3.datasets.moons()


def patches(k):
    model = c3.KNeighborsClassifier(k).fit(moons.X, moons.y)
    grid = on_grid(model.predict, padded_limits(moons.X), 150)
    sizes = [np.bincount(label(grid == c)[0].ravel())[1:] for c in (0, 1)]
    return np.sum(np.concatenate(sizes) > 4)


def test_first_slider(says, read):
    panel = c3.explore(c3.KNeighborsClassifier(1), moons.X, moons.y, n_neighbors=(1, 100))
    says(f"gets right, is {read(panel)['training accuracy']}")
    says(f"down to {read(panel, n_neighbors=15)['training accuracy']}")
    assert patches(1) > 6 and patches(15) == 2


def test_two_voters_sink_an_island(says):
    says("Two are enough")
    spot = [0.1, 1.3]
    X, y = np.vstack([moons.X, spot]), np.append(moons.y, 1)
    assert c3.KNeighborsClassifier(15).fit(moons.X, moons.y).predict_proba([spot])[0, 0] == 1
    assert [c3.KNeighborsClassifier(k).fit(X, y).predict([spot])[0] for k in (1, 2, 3)] == [1, 0, 0]


def test_the_map_lists_every_lesson(says):
    from tools.build_notebooks import SOURCES

    says(f"{len(moons.X_test):,} *test* points", *(f"]({s.stem}.ipynb) |" for s in SOURCES[1:]))
