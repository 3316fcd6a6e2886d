"""Tables of noise, on which an honest score is about 0.5, each with one way to cheat."""

import numpy as np
import pandas as pd

from chapter3lib.tables.dataset import Dataset

ROWS = 300


def noise(rows=ROWS, classes=("no", "yes"), seed=0):
    """Sorted by class."""
    frame = pd.DataFrame(np.random.RandomState(seed).randn(rows, 4).round(4), columns=list("abcd"))
    return frame.assign(label=np.array(classes)[np.arange(rows) * len(classes) // rows])


def subjects(count=30, each=10, spread=0.1, name="subject", classes=("no", "yes"), seed=0):
    """Each subject has one label, and rows that lie round a point of its own."""
    frame = noise(count, classes, seed)
    if name:
        frame.insert(0, name, np.arange(1, count + 1))
    frame = frame.loc[frame.index.repeat(each)].reset_index(drop=True)
    frame[list("abcd")] += spread * np.random.RandomState(seed + 1).randn(len(frame), 4)
    return frame.round(4)


def series(seed=0):
    """Features that drift slowly, and a label that changes every 15 days, with no link to them."""
    random, frame = np.random.RandomState(seed), noise(seed=seed)
    frame[list("abcd")] = frame[list("abcd")].ewm(alpha=0.05).mean()
    days = pd.date_range("2020-01-01", periods=ROWS).strftime("%Y-%m-%d")
    return frame.assign(day=days, label=np.repeat(random.permutation(["no", "yes"] * 10), 15))


def shuffled(frame):
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


def dataset(frame):
    return Dataset(frame.drop(columns="label"), frame["label"], [])
