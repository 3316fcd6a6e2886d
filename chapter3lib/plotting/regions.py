"""Draw a grid of classes or scores over the whole of an axes: regions, boundary and margins."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from PIL import Image
from scipy.ndimage import gaussian_filter

from .grid import centres
from .lines import draw_path, joined
from .style import BOUNDARY, MARGIN, Array, Limits, limits_of, tint


def draw_regions(ax: Axes, slots: Array) -> None:
    """Tint each cell with its class's colour, and draw a line where two classes meet."""
    draw_image(ax, tints(slots), slots)
    for border in borders(limits_of(ax), slots):
        draw_path(ax, border, **BOUNDARY)


def tints(slots: Array) -> Array:
    return np.array([tint(slot) for slot in range(slots.max() + 1)])


def borders(limits: Limits, slots: Array) -> list[Array]:
    """The curves round each class's cells, but the last's, which the others have drawn."""
    present = np.flatnonzero(np.bincount(slots.ravel()))
    blur = 0.6 + len(slots) / 500  # takes the cells' staircase out of the line
    insides = (gaussian_filter((slots == slot).astype(np.float32), blur) for slot in present[:-1])
    return [curves for inside in insides if len(curves := curves_in(limits, inside, 0.5))]


def draw_scores(ax: Axes, z: Array, negative: int, positive: int, *, full: float = 1.0) -> None:
    """Two classes' regions from a grid of scores; the tint deepens until |z| reaches `full`."""
    tint_scores(ax, z, negative, positive, full)
    draw_level(ax, z, 0, **BOUNDARY)


def tint_scores(ax: Axes, z: Array, negative: int, positive: int, full: float = 1.0) -> None:
    strengths = np.linspace(0.09, 0.32, 32)
    colours = np.vstack([tint(negative, strengths), tint(positive, strengths)])
    shade = (np.minimum(np.abs(z) / full, 1) * 31).astype(np.intp)
    draw_image(ax, colours, shade + 32 * (z > 0))


def draw_margins(ax: Axes, z: Array) -> None:
    draw_level(ax, z, -1, 1, **MARGIN)


def draw_level(ax: Axes, z: Array, *levels: float, **style: Any) -> None:
    if len(curves := level_curves(ax, z, *levels)):
        draw_path(ax, curves, **style)


def level_curves(ax: Axes, z: Array, *levels: float) -> Array:
    """The curves on which the grid z equals one of the levels, with a row of NaN between two."""
    return curves_in(limits_of(ax), z, *levels)


def curves_in(limits: Limits, z: Array, *levels: float) -> Array:
    xs, ys = centres(limits, z.shape[1], z.shape[0])
    found: Any = contour_generator(xs, ys, z, line_type="ChunkCombinedNan").multi_lines(levels)
    return joined([np.empty((0, 2)), *(c for ((c,),) in found if c is not None)])[1:-1]


def draw_image(ax: Axes, colours: Array, index: Array) -> None:
    """Fill the axes with `colours[index]`: RGBA bytes, with row 0 of `index` at the bottom."""
    extent = limits_of(ax)
    image = Raster(ax, origin="lower", extent=extent, interpolation="nearest", clip_box=ax.bbox)
    image.set_data(np.take(colours, index, axis=0))
    ax.add_image(image)


class Raster(AxesImage):
    """An image that Pillow scales, which is several times faster than matplotlib's resampler."""

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        ax: Any = self.axes
        fills = self.get_transform() is ax.transAxes or tuple(self.get_extent()) == limits_of(ax)
        if unsampled or magnification != 1 or not fills:
            return super().make_image(renderer, magnification, unsampled)
        left, bottom, right, top = np.round(ax.bbox.extents).astype(int)
        size = max(right - left, 1), max(top - bottom, 1)
        pixels = Image.fromarray(np.asarray(self.get_array())).resize(
            size, Image.Resampling.NEAREST
        )
        return np.array(pixels), left, bottom, None
