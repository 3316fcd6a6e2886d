"""The playground's data sets, each with the square of the plane that is shown."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from .... import datasets
from ....algorithms.fast.grids import Limits
from ....datasets import Data


class Set(NamedTuple):
    title: str
    make: Callable[[], Data]
    view: Limits


def empty_plane() -> Data:
    X, y = np.empty((0, 2)), np.empty(0, dtype=int)
    return Data(X, y, X, y, class_names=("class 0", "class 1", "class 2"))


# Links name these keys, and count on the order of each set's rows.
SETS = {
    "xor": Set("XOR", datasets.xor, (-3, 3, -3, 3)),
    "moons": Set("Moons", datasets.moons, (-2, 3, -2.25, 2.75)),
    "rings": Set("Rings", datasets.rings, (-1.5, 1.5, -1.5, 1.5)),
    "iris": Set("Iris", datasets.iris, (-2, 2, -2, 2)),
    "easy_pair": Set("Easy pair", datasets.easy_pair, (-1.9, 1.1, -1.9, 1.1)),
    "hard_pair": Set("Hard pair", datasets.hard_pair, (-0.7, 2, -0.7, 2)),
    "empty": Set("Empty plane", empty_plane, (-3, 3, -3, 3)),
}


@cache
def data_of(name: str) -> Data:
    return SETS[name].make()
