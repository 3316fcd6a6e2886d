"""The scene of notebook 15's second panel: a plane through the table, and models' regions on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...algorithms.knn import KNeighborsClassifier
from ...plotting import Array, class_entries, draw_points, draw_regions, label_grid, style
from ...plotting.decision import frame_plane
from ...plotting.plane import plane_of
from ..recipes import Recipe
from ..validation import no_threshold, quietly
from .folds import Live

COMPONENTS = ("principal component 1", "principal component 2")
NONE = "(no feature)"  # in the menus, for a table that has only a bag of words
LEGEND = 10  # the most classes that fit beside the picture
KEPT = 8  # grids of regions, of about a megabyte each


class Slice:
    """A plane through the table. The models see every feature; only the picture is flat."""

    def __init__(self, live: Live, menus: tuple[str, str]) -> None:
        self.live, self.note, names, pca = live, "", live.telling(), menus == COMPONENTS
        shown, self.words = list(menus), live.study.features.words
        self._grids: dict[tuple[Recipe, bool], Array] = {}
        self.is_blank = not names
        if self.is_blank:
            return
        if not pca and len(names) > 1 and len(set(menus) & set(names)) < 2:
            idle = 0 if menus[0] not in names else 1
            shown[idle] = next(name for name in names if name not in menus)
            self.note = (
                "Pick two different features, or both components. For now, one is filled in."
            )
        X = live.X.drop(columns=self.words)
        self.plane = plane_of(X, "pca" if pca else shown if len(names) > 1 else None)
        self.points = self.plane.flatten(X)
        self._corners = self._prepared(np.array([[0.0, 0], [1, 0], [0, 1]]))

    def frame(self, figure: Figure, models: Sequence[str]) -> list[Axes]:
        """The scenery: an axes for each model, a caption and a key."""
        axes = list(figure.subplots(1, len(models), sharey=True))
        if self.is_blank:
            for ax in axes:
                ax.set_axis_off()
            words = "A bag of words has no plane to draw.\nThe scores follow the sliders."
            figure.text(0.5, 0.5, words, ha="center", va="center", fontsize=10.5)
            return axes
        x, y = (style.brief(name, 33) for name in self.plane.axis_names)
        for ax, model in zip(axes, models):
            frame_plane(ax, self.plane, self.points)
            style.label_axes(ax, x, y if ax is axes[0] else "", model)
            ax.set_box_aspect(None)
        lost = np.isnan(self.points).any(axis=1).sum()
        missing = f"Rows with a missing value here, not drawn: {lost}" if lost else ""
        narrow = figure.get_label() == "narrow"
        note = self.plane.note if narrow else fill(self.plane.note, 105)
        bag = "The bag of words is held empty" if self.words else ""
        lines = filter(None, [note, bag, missing])
        figure.supxlabel("\n".join(lines), fontsize=9.5, parse_math=False)
        entries = class_entries([style.brief(name, 16) for name in self.live.names], self.live.y)
        more = [(f"and {len(entries) - LEGEND} more", {"ls": ""})] if len(entries) > LEGEND else []
        style.legend(figure if len(entries) <= 4 else axes[-1], [*entries[:LEGEND], *more])
        return axes

    def draw(self, ax: Axes, recipe: Recipe, draft: bool) -> None:
        """The latest regions are kept, so a slider that is not this model's costs it nothing."""
        if self.is_blank:
            return
        key = recipe, draft
        grid = self._grids.pop(key) if key in self._grids else self._regions(ax, *key)
        self._grids = dict([*self._grids.items(), (key, grid)][-KEPT:])
        draw_regions(ax, grid)
        draw_points(ax, self.points, self.live.y, size=4.5 if len(self.points) <= 200 else 3.5)

    def rows(self, spots: Array) -> Array:
        """Spots in the picture as prepared rows. Scaling keeps a plane flat: three spots fix it."""
        if self.words or any(levels is not None for levels in self.plane.axis_levels):
            return self._prepared(spots)
        origin = self._corners[0]
        return origin + spots @ (self._corners[1:] - origin)

    def _regions(self, ax: Axes, recipe: Recipe, draft: bool) -> Array:
        try:
            model = self.live.study.model(recipe, self.live.study.y_train)
            if recipe.model == "KNN" and not (recipe.threshold or self.words):
                # Lesson 14's own, which is far quicker when p is not 1 or 2.
                model = KNeighborsClassifier(recipe.k, float(recipe.p))
            with quietly():
                model.fit(self.live.prepared, self.live.y)
        except ValueError as error:
            if not no_threshold(error):
                raise
            return self._regions(ax, replace(recipe, threshold=False), draft)
        limits, nowhere = style.limits_of(ax), np.empty((0, 2))
        return label_grid(lambda at: model.predict(self.rows(at)), limits, nowhere, draft=draft)

    def _prepared(self, spots: Array) -> Any:
        table = self.plane.lift(spots).assign(**dict.fromkeys(self.words, ""))
        return self.live.prepare.transform(table)


slice_for = lru_cache(maxsize=2)(Slice)  # a new model in the menu keeps the plane and its regions
