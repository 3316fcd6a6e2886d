"""One kept figure: the scenery is drawn once, and each frame is painted over a copy of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

DPI = 100
NARROW = (360, 400)  # the figure's size on a phone, before its plots are stacked


def inches(pixels: int) -> float:
    """A hair more, since 8.2 × 100 falls just short of 820, and matplotlib 3.10 rounds down."""
    return pixels / DPI + 1e-12


class Canvas:
    """The figure lives outside pyplot, so it is freed with its panel and never shown twice."""

    def __init__(
        self, scenery: Callable[[Figure], Any], size: tuple[int, int], stacked: bool = False
    ) -> None:
        self.figure = Figure((inches(size[0]), inches(size[1])), DPI)
        self.figure.set_label("narrow" if size == NARROW else "")
        self._agg: Any = FigureCanvasAgg(self.figure)
        layout = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06)
        self.figure.set_layout_engine(layout)
        self.scene = scenery(self.figure)
        if stacked:
            stack(self.figure)
        if any(ax.get_subplotspec() for ax in self.figure.axes):  # else they are placed by hand
            layout.execute(self.figure)
            self.figure.draw_without_rendering()  # a second round, which equal aspects need
        # From here on, nothing that a frame draws can move the axes or their limits.
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self._fixed = {artist for ax in self.figure.axes for artist in ax.get_children()}
        self._background: Any = None

    @contextmanager
    def frame(self, scale: float) -> Iterator[None]:
        """Whatever is added to the axes inside this block is painted as the new frame."""
        for artist in self._added():
            artist.remove()
        if self._background is None or self.figure.dpi != DPI * scale:
            self.figure.set_dpi(DPI * scale)
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self.figure.bbox)
        yield
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for artist in sorted(self._added(), key=lambda artist: artist.get_zorder()):
            artist.draw(renderer)
        for ax in self.figure.axes:
            if ax.axison and ax.images:  # an image has painted over half of the frame's line
                for spine in ax.spines.values():
                    spine.draw(renderer)

    def snapshot(self) -> Image.Image:
        pixels = self._agg.buffer_rgba()
        return Image.frombytes("RGB", pixels.shape[1::-1], pixels, "raw", "RGBX")

    def _added(self) -> list[Any]:
        return [a for ax in self.figure.axes for a in ax.get_children() if a not in self._fixed]


def stack(figure: Figure) -> None:
    """Lay side-by-side plots one above the other, each about as tall as its shape asks."""
    plots: list[Any] = [ax for ax in figure.axes if ax.get_subplotspec()]
    plots.sort(
        key=lambda ax: (ax.get_subplotspec().colspan.start, ax.get_subplotspec().rowspan.start)
    )
    shapes = [
        ax.get_box_aspect() or (ax.get_data_ratio() if ax.get_aspect() == 1 else 0.7)
        for ax in plots
    ]
    heights = np.clip(shapes, 0.3, 1.05)
    grid = figure.add_gridspec(len(plots), 1, height_ratios=heights)
    for row, ax in enumerate(plots):
        ax.set_subplotspec(grid[row])
        ax.set_in_layout(True)
        ax.yaxis.set_tick_params(labelleft=True)
    keys = sum(legend.get_window_extent().height for legend in figure.legends)
    figure.set_figheight(inches(round(275 * heights.sum() + 62 * len(plots) + keys)))


def encode(image: Image.Image, *, exact: bool, compact: bool = False) -> bytes:
    """JPEG is several times quicker to write, so it serves while the hand is moving. A `compact`
    one has the same pixels in fewer bytes, and takes twice as long."""
    file = BytesIO()
    if exact:
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=50, optimize=compact)
    return file.getvalue()
