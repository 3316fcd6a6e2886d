"""The slice of a table that a flat picture can show."""

from collections.abc import Sequence
from copy import copy
from textwrap import fill
from typing import Any, Self

import numpy as np

from .coding import Coding
from .domain import Domain
from .style import Array, brief

Features = Sequence[int | str] | None  # two columns, or "pca"


def plane_of(X: Any, features: Features = None, names: Sequence[str] | None = None) -> "Plane":
    if isinstance(features, str) and features.lower() == "pca":
        return PrincipalPlane(X, None, names)
    return Plane(X, features, names)


class Plane:
    """Two features vary; each other one is held at its median, or its commonest value if text.

    A table with a single feature gets a blank second axis. `rows` are tables in the numbers of
    `coding`, and `points` have two columns.
    """

    def __init__(self, X: Any, features: Features, names: Sequence[str] | None) -> None:
        self.coding = coding = Coding(X)
        m = coding.rows.shape[1]
        if names is None:
            names = [f"feature {j}" for j in range(m)] if coding.columns is None else coding.columns
        if len(names) != m:
            raise ValueError(f"X has {m} features, but feature_names has {len(names)} names.")
        self.names = [str(name) for name in names]
        self.held = coding.typical()
        best_first = sorted(range(m), key=lambda j: (np.isnan(self.held[j]), j in coding.levels))
        self.shown = best_first[:2] if features is None else self._find(features)
        self.domain = Domain()

    def within(self, domain: Domain) -> Self:
        """The same plane, for a model that takes only these values."""
        plane = copy(self)
        plane.domain = domain
        return plane

    @property
    def axis_names(self) -> tuple[str, str]:
        x, y, *_ = [brief(self.names[j], 44) for j in self.shown] + [""]
        return x, y

    @property
    def axis_levels(self) -> list[Any]:
        """For each axis, the values of a text feature, or None."""
        return [self.coding.levels.get(j) for j in self.shown]

    @property
    def axis_codes(self) -> list[Array | None]:
        """For each axis, the numbers that the model reads as codes, or None."""
        return [self.domain.codes.get(j) for j in self.shown]

    @property
    def note(self) -> str:
        """Says where the features that are not shown are held; empty if there are none."""
        others = [j for j in range(len(self.held)) if j not in self.shown]
        text = any(j in self.coding.levels for j in others)
        if len(others) > 3:
            how = "medians or commonest values" if text else "medians"
            return fill(f"The other {len(others)} features are held at their {how}", 48)
        held = ", ".join(f"{brief(self.names[j])} = {self._held_value(j)}" for j in others)
        how = "median or commonest" if text else "median"
        return fill(f"Held at the {how}: {held}", 48) if others else ""

    def flatten(self, X: Any) -> Array:
        """The table's rows as points in the picture: NaN where a shown feature is missing."""
        return self.project(self.coding.encode(X))

    def project(self, rows: Array) -> Array:
        points = np.zeros((len(rows), 2))
        points[:, : len(self.shown)] = rows[:, self.shown]
        for axis, levels in enumerate(self.axis_levels):
            if levels is not None:  # spread out across their band, or they would hide each other
                points[:, axis] += np.random.RandomState(axis).uniform(-0.3, 0.3, len(rows))
        return points

    def place(self, points: Array, rows: Array) -> Array:
        """These rows, moved to these points, or as near as the domain allows."""
        rows = rows.copy()
        rows[:, self.shown] = points[:, : len(self.shown)]
        return self.domain.nearest(rows)

    def lift(self, points: Array) -> Any:
        """Spots in the picture as a table for the model."""
        return self.coding.decode(self.on_plane(points))

    def on_plane(self, points: Array) -> Array:
        return self.place(points, np.tile(self.held, (len(points), 1)))

    def _held_value(self, j: int) -> str:
        if np.isnan(self.held[j]):
            return "missing"
        levels = self.coding.levels.get(j)
        return f"{self.held[j]:.4g}" if levels is None else brief(levels[int(self.held[j])])

    def _find(self, features: Sequence[int | str]) -> list[int]:
        found = [self.names.index(f) if f in self.names else f for f in features]
        valid = [j for j in range(len(self.names)) if j in found]
        if isinstance(features, str) or len(found) != 2 or len(valid) != 2:
            raise ValueError(
                f"features must pick two different columns, by number (0 to "
                f"{len(self.names) - 1}) or by name ({', '.join(self.names[:8])}), "
                f"or be 'pca', not {features!r}."
            )
        return [int(j) for j in found]


class PrincipalPlane(Plane):
    """The plane through the mean along which the standardized numeric features vary most."""

    def __init__(self, X: Any, features: None, names: Sequence[str] | None) -> None:
        super().__init__(X, features, names)
        self.shown = [
            j for j, mid in enumerate(self.held) if j not in self.coding.levels and mid == mid
        ]
        if len(self.shown) < 2:
            raise ValueError(
                f"Principal components need two numeric features or more; X has {len(self.shown)}."
            )
        self._medians = self.held[self.shown]
        numbers = self._numbers(self.coding.rows)
        self.held[self.shown], spread = numbers.mean(axis=0), numbers.std(axis=0)
        self._spread = np.where(spread > 0, spread, 1.0)
        standard = (numbers - self.held[self.shown]) / self._spread
        _, sizes, directions = np.linalg.svd(standard, full_matrices=False)
        self._shares = sizes[:2] ** 2 / (np.sum(sizes**2) or 1)
        # A direction's sign is arbitrary, so fix it: its largest entry is positive.
        self._directions = np.array([v * np.sign(v[np.abs(v).argmax()]) for v in directions[:2]])

    @property
    def axis_names(self) -> tuple[str, str]:
        x, y = (f"principal component {i + 1} ({s:.0%})" for i, s in enumerate(self._shares))
        return x, y

    @property
    def axis_levels(self) -> list[Any]:
        return [None, None]

    @property
    def axis_codes(self) -> list[Array | None]:
        return [None, None]

    @property
    def note(self) -> str:
        lines = ["In brackets: share of the standardized variance."]
        if len(self.shown) > 2:
            lines.append("The other components are held at 0.")
        if self.coding.levels:
            lines.append("Text is held at its commonest.")
        return "\n".join(lines)

    def project(self, rows: Array) -> Array:
        return (self._numbers(rows) - self.held[self.shown]) / self._spread @ self._directions.T

    def place(self, points: Array, rows: Array) -> Array:
        rows = rows.copy()
        rows[:, self.shown] += (points - self.project(rows)) @ self._directions * self._spread
        return self.domain.nearest(rows)

    def _numbers(self, rows: Array) -> Array:
        return np.where(np.isnan(rows[:, self.shown]), self._medians, rows[:, self.shown])
