"""The scene of notebook 15's second panel: a plane through the table, and models' regions on it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..plotting import style
from ..plotting.decision import frame_plane
from ..plotting.grid import label_grid
from ..plotting.plane import plane_of
from ..plotting.points import class_entries, draw_points
from ..plotting.regions import draw_regions
from ..plotting.style import Array
from ..tables.recipes import Recipe
from .your_own_data_folds import Live

COMPONENTS = ("principal component 1", "principal component 2")
LEGEND = 10  # the most classes that fit beside the picture


class Slice:
    """One axes for each model. The models see every feature; only the picture is flat."""

    def __init__(
        self, figure: Figure, live: Live, menus: tuple[str, str], models: Sequence[str]
    ) -> None:
        self.live, self.note, names, pca = live, "", live.telling(), menus == COMPONENTS
        shown = list(menus)
        if not pca and len(names) > 1 and len(set(menus) & set(names)) < 2:
            idle = 0 if menus[0] not in names else 1
            shown[idle] = next(name for name in names if name not in menus)
            self.note = (
                "Pick two different features, or both components. For now, one is filled in."
            )
        self.plane = plane_of(live.X, "pca" if pca else shown if len(names) > 1 else None)
        self.points = self.plane.flatten(live.X)
        self.axes = figure.subplots(1, len(models))
        for ax, model in zip(self.axes, models):
            frame_plane(ax, self.plane, self.points)
            x, y = (style.brief(name, 33) for name in self.plane.axis_names)
            style.label_axes(ax, x, y, model)
            ax.set_box_aspect(None)
        held = self.plane.note.replace("\n", ". " if pca else " ")
        lost = np.isnan(self.points).any(axis=1).sum()
        gaps = f"Rows with a gap here, not drawn: {lost}" * bool(lost)
        figure.supxlabel("\n".join(filter(None, [held, gaps])), fontsize=9.5, parse_math=False)
        entries = class_entries([style.brief(name, 16) for name in live.names], live.y)
        more = [(f"and {len(entries) - LEGEND} more", {"ls": ""})] * (len(entries) > LEGEND)
        style.legend(self.axes[-1], [*entries[:LEGEND], *more])
        self._corners = self._prepared(np.array([[0.0, 0], [1, 0], [0, 1]]))
        self._grids: dict[Axes, tuple[Recipe, bool, Array]] = {}

    def draw(self, ax: Axes, recipe: Recipe, draft: bool) -> None:
        """A slider that belongs to the other model leaves this one's regions as they were."""
        # Powers other than 1 and 2 make a distance ten times as slow.
        coarse = draft or recipe.p not in (1, 2)
        kept = self._grids.get(ax)
        if not kept or kept[0] != recipe or kept[1] > coarse:
            model, _ = self.live.fit(recipe, self.live.prepared, self.live.y)
            limits, nowhere = style.limits_of(ax), np.empty((0, 2))
            grid = label_grid(
                lambda at: model.predict(self.rows(at)), limits, nowhere, draft=coarse
            )
            self._grids[ax] = kept = recipe, coarse, grid
        draw_regions(ax, kept[2])
        draw_points(ax, self.points, self.live.y, size=4.5)

    def rows(self, spots: Array) -> Array:
        """Spots in the picture as prepared rows. Scaling keeps a plane flat: three spots fix it."""
        if any(levels is not None for levels in self.plane.axis_levels):
            return self._prepared(spots)
        origin = self._corners[0]
        return origin + spots @ (self._corners[1:] - origin)

    def _prepared(self, spots: Array) -> Array:
        return np.asarray(self.live.prepare.transform(self.plane.lift(spots)))
