"""Draws a panel in many states, and a still picture, for each width of screen."""

from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from itertools import product
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageChops

from ...live.canvas import DPI, NARROW, stack
from ...live.controls import Handle, Points, Text, option_name
from ...live.panel import Panel
from . import grid

SHARP = 2  # device pixels to a screen pixel, in a still picture
WEBP = {"quality": 45, "method": 4}
PATCH_WEBP = {"quality": 40, "method": 2}  # patches are many: smaller, and quicker to encode
BLOCK = 16  # pixels: WebP encodes squares of this size
PATCH_SHARE = 0.5  # of a whole picture's bytes, in a typical panel
Picture = dict[str, Any]  # its file, width and height


@dataclass
class Album:
    """The pictures of one export. Each is a list: the wide one, and then any for a phone."""

    root: Path
    scales: tuple[float, ...]  # of a panel's frames: wide, and narrow if phones are served
    budget: float  # bytes for a panel; the states that its text names may take more

    def of_panel(self, panel: Panel, named: grid.Named) -> dict[str, Any]:
        """What `panel.html.j2` and `stored.js` need. The panel is left as it was."""
        opening, first = dict(panel.values), self.of_state(panel, self.scales)
        each = sum((self.root / picture["file"]).stat().st_size for picture in first)
        axes = grid.choose(panel, named, int(self.budget / (PATCH_SHARE * each)))
        frames: dict[str, Any] = {}
        for panel.narrow, panel.scale in zip((False, True), self.scales):
            panel.set(**opening)
            # A menu may change the whole picture, so each choice has a backdrop of its own.
            backdrops = {_choices(panel, axes): (panel.image, self._file(panel.image))}
            # Menus are the last axes. Changing one rebuilds the figure, so they change least.
            for backwards in product(*(range(len(values)) for values in reversed(axes.values()))):
                key = ",".join(map(str, backwards[::-1]))
                frame = frames.setdefault(key, {"files": [], "backdrops": []})
                try:
                    panel.set(**{name: axes[name][i] for name, i in zip(axes, backwards[::-1])})
                except ValueError:  # a state that cannot be drawn: the notebook says why, too
                    frame["message"] = panel.message
                    continue
                if (choices := _choices(panel, axes)) not in backdrops:
                    backdrops[choices] = panel.image, self._file(panel.image)
                backdrop, file = backdrops[choices]
                frame["backdrops"].append(file)
                frame["files"].append(self._file(_patch(panel.image, backdrop)))
                readout = panel.readout
                frame |= {"numbers": readout.typeset, "code": readout.code, "note": readout.note}
                frame |= {"message": panel.message, "finished": bool(readout.finished)}
        panel.set(**opening)
        controls = [_describe(name, panel.controls[name], axes[name]) for name in axes]
        return {
            "setup": {
                "alt": panel.alt,
                "size": panel.size,
                "controls": controls,
                "handles": [],
                "listing": panel.listing,
            },
            "opening": [values.index(opening[name]) for name, values in axes.items()],
            "first": first,
            "frames": frames,
            "more": _more(panel, axes),
        }

    def of_state(self, panel: Panel, scales: tuple[float, ...] = ()) -> list[Picture]:
        pictures = []
        for panel.narrow, panel.scale in zip((False, True), scales or [SHARP] * len(self.scales)):
            panel.set()
            pictures.append(self._keep(panel.image, panel.scale))
        return pictures

    def of_figure(self, figure: Figure) -> list[Picture]:
        """A bare diagram, or a gallery of small images, keeps its shape, and scrolls on a phone."""
        pictures = [self._saved(figure)]
        if self.scales[1:] and len(figure.axes) < 9 and (figure.axes[1:] or figure.axes[0].axison):
            figure.set_figwidth(NARROW[0] / DPI)
            for columns in (2, 1):  # fewer, until each legend fits
                for wide in [k for k in figure.legends if k.get_window_extent().width > NARROW[0]]:
                    keys: Any = wide.legend_handles, [text.get_text() for text in wide.get_texts()]
                    figure.legend(*keys, loc="outside upper center", ncols=columns, frameon=False)
                    wide.remove()
            figure.set_layout_engine("constrained")
            stack(figure)
            pictures.append(self._saved(figure))
        return pictures

    def _saved(self, figure: Figure) -> Picture:
        figure.savefig(png := BytesIO(), format="png", dpi=DPI * SHARP, bbox_inches="tight")
        return self._keep(Image.open(png).convert("RGB"), SHARP)

    def _keep(self, image: Any, scale: float) -> Picture:
        return {
            "file": self._file(image),
            "width": round(image.width / scale),
            "height": round(image.height / scale),
        }

    def _file(self, image: Any) -> str:
        # Named by content: equal pictures share a file, and no browser shows an older edition's.
        file = f"frames/{sha256(image.tobytes()).hexdigest()[:12]}.webp"
        if not (self.root / file).exists():
            image.save(self.root / file, **(PATCH_WEBP if image.mode == "RGBA" else WEBP))
        return file


def _choices(panel: Panel, axes: dict[str, list[Any]]) -> str:
    """Where the menus and switches stand."""
    controls: Any = panel.controls
    return repr([panel.values[name] for name in axes if not grid.slides(controls[name])])


def _patch(image: Any, backdrop: Any) -> Any:
    """The image, transparent in each square in which it equals the backdrop."""
    if image.size != backdrop.size:
        return image
    difference = ImageChops.difference(image, backdrop)
    if not difference.getbbox():  # it is the backdrop, which is stored already
        return image
    across, down = ceil(image.width / BLOCK), ceil(image.height / BLOCK)
    padded = np.asarray(difference.crop((0, 0, across * BLOCK, down * BLOCK)))
    changed = padded.reshape(down, BLOCK, -1).max(axis=1).reshape(down, across, -1).any(axis=2)
    squares = changed.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
    patch = image.copy()
    patch.putalpha(Image.fromarray(squares[: image.height, : image.width]))
    return patch


def _describe(name: str, control: Any, values: list[Any]) -> dict[str, Any]:
    names = [str(v).replace("-", "−") if type(v) is int else option_name(v) for v in values]
    kind = "menu" if isinstance(control, Text) else control.describe()["kind"]
    return {
        "name": name,
        "label": control.label,
        "kind": kind,
        "names": names,
        "play": control.play,
    }


def _more(panel: Panel, axes: dict[str, list[Any]]) -> list[str]:
    """What only the notebook can do, as phrases that follow "you can also"."""
    more, fixed = [], []
    for name, control in panel.controls.items():
        if isinstance(control, Points):
            more.append("move, add or remove points")
        elif isinstance(control, Handle):
            more.append(f"drag the {control.label}")
        elif isinstance(control, Text):
            more.append(f"type your own {control.label}")
        elif name not in axes:
            fixed.append(f"“{control.label}”")
        elif len(axes[name]) < len(control.stops()):
            more.append("set the values in between")
    changes = [f"change {' or '.join(fixed)}"] if fixed else []
    return changes + list(dict.fromkeys(more))
