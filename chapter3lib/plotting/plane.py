"""The slice of a table that a flat picture can show, and the classes in it."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np

from ..algorithms import checks
from .style import Array


class Plane:
    """Two features of a table vary; each other one is held at its median.

    The table is an array or a DataFrame, and a model is always handed the same kind.
    A table with a single feature gets a blank second axis.
    """

    def __init__(
        self, X: Any, features: Sequence[int | str] | None, names: Sequence[str] | None
    ) -> None:
        self._columns = getattr(X, "columns", None)
        self._kind = type(X)
        rows = checks.table(X)
        m = rows.shape[1]
        if names is None:
            names = [f"feature {j}" for j in range(m)] if self._columns is None else self._columns
        if len(names) != m:
            raise ValueError(f"X has {m} features, but feature_names has {len(names)} names.")
        self._names = [str(name) for name in names]
        self.shown = list(range(min(m, 2))) if features is None else self._find(features)
        self._held = np.median(rows, axis=0)

    @property
    def axis_names(self) -> tuple[str, str]:
        x, y, *_ = [self._names[j] for j in self.shown] + [""]
        return x, y

    @property
    def note(self) -> str:
        """Says where the features that are not shown are held; empty if there are none."""
        held = [
            f"{name} = {value:.4g}"
            for j, (name, value) in enumerate(zip(self._names, self._held))
            if j not in self.shown
        ]
        if len(held) > 3:
            return f"The other {len(held)} features are held at their medians"
        return fill(f"Held at the median: {', '.join(held)}", 48) if held else ""

    def flatten(self, X: Any) -> Array:
        """Rows of the table as points in the picture."""
        rows = checks.table(X)
        if rows.shape[1] != len(self._held):
            raise ValueError(f"Expected {len(self._held)} features, but got {rows.shape[1]}.")
        points = np.zeros((len(rows), 2))
        points[:, : len(self.shown)] = rows[:, self.shown]
        return points

    def lift(self, points: Array, rest: Array | None = None) -> Any:
        """Points in the picture as rows for the model. `rest` gives their other features."""
        rows = np.tile(self._held, (len(points), 1))
        if rest is not None:
            rows = np.where(np.isnan(rest), rows, rest)
        rows[:, self.shown] = points[:, : len(self.shown)]
        return rows if self._columns is None else self._kind(rows, columns=self._columns)

    def _find(self, features: Sequence[int | str]) -> list[int]:
        found = [self._names.index(f) if f in self._names else f for f in features]
        valid = [j for j in range(len(self._names)) if j in found]
        if len(found) != 2 or len(valid) != 2:
            raise ValueError(
                f"features must pick two different columns, by number (0 to "
                f"{len(self._names) - 1}) or by name ({', '.join(self._names[:8])}), "
                f"not {features!r}."
            )
        return [int(j) for j in found]


class Classes:
    """Gives each label a slot in the palette: its place among the sorted labels.

    With `names`, the labels are 0, 1, 2, … and each is its own slot, so that a class keeps its
    colour across data sets that hold different classes.
    """

    def __init__(self, labels: Sequence[Any], names: Sequence[str] | None = None) -> None:
        self.labels = np.unique(np.concatenate([np.asarray(part).ravel() for part in labels]))
        if names is not None:
            if not set(self.labels.tolist()) <= set(range(len(names))):
                raise ValueError(
                    f"class_names[label] names a label, so the labels must be whole numbers from "
                    f"0 to {len(names) - 1}, not {self.labels.tolist()[:8]}."
                )
            self.labels = np.arange(len(names))
        self.names = [str(name) for name in (self.labels if names is None else names)]

    def slots(self, y: Any) -> Array:
        y = np.asarray(y).ravel()
        slots = np.minimum(np.searchsorted(self.labels, y), len(self.labels) - 1)
        strange = y[self.labels[slots] != y]
        if len(strange):
            raise ValueError(
                f"The model predicts {strange.tolist()[0]!r}, which is not one of the labels "
                f"{self.labels.tolist()[:8]}. Is it a classifier, fitted on labels like these?"
            )
        return slots
