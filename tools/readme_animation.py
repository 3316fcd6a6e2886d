"""Record the README's animation, a drag in JupyterLab at its true speed.

Run `python -m tools.readme_animation` on a quiet machine.
"""

import time
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from .browser import LivePanel, box, running_lab

TARGET = Path(__file__).resolve().parent.parent / "images/drag.gif"
FRAME = 80  # ms
# A headless browser shows no pointer.
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 9999; width: 22px; height: 22px; margin: -13px;
        border: 2px solid #882255; border-radius: 50%; background: #88225533; pointer-events: none`;
    addEventListener("pointermove", e => Object.assign(dot.style,
        {left: e.clientX + "px", top: e.clientY + "px"}), true);
}"""


def drag(page: Page, spots: list[tuple[float, float]], seconds: float) -> None:
    page.mouse.move(*spots[0], steps=8)
    page.mouse.down()
    began, moments = time.monotonic(), np.linspace(0, seconds, len(spots))
    while (now := time.monotonic() - began) < seconds:
        x, y = (float(np.interp(now, moments, axis)) for axis in zip(*spots))
        page.mouse.move(x, y)
    page.mouse.up()
    page.wait_for_timeout(400)


def perform(panel: LivePanel) -> None:
    """γ up and part of the way back; then a point into the other class."""
    track = box(panel.sliders[0].get_by_role("slider"))
    y = track["y"] + track["height"] / 2
    drag(panel.page, [(track["x"] + s * track["width"], y) for s in (0.5, 0.8, 0.3, 0.6)], 3.6)
    grips = np.array(panel.grips())
    x, y = grips[(grips[:, 0] - grips[:, 1]).argmax()]  # the furthest to the upper right
    drag(panel.page, [(x, y), (x + 15, y + 75), (x - 5, y + 165)], 2)


def main() -> None:
    shots: list[tuple[float, str]] = []
    with running_lab() as lab, lab.open("12_rbf_gamma.ipynb") as notebook:
        notebook.run_all()
        panels = notebook.panels()
        panel = next(p for p in panels if "Gram" in str(p.picture.get_attribute("aria-label")))
        notebook.page.wait_for_timeout(8000)  # as in the benchmarks, it draws ahead first
        notebook.page.evaluate(POINTER)
        devtools = notebook.page.context.new_cdp_session(notebook.page)

        def keep(frame: dict[str, Any]) -> None:
            shots.append((frame["metadata"]["timestamp"], frame["data"]))
            devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        devtools.on("Page.screencastFrame", keep)
        devtools.send("Page.startScreencast", {"format": "png", "everyNthFrame": 3})
        perform(panel)
        devtools.send("Page.stopScreencast")
        left, top, width, height = (box(panel.node)[key] for key in ("x", "y", "width", "height"))
    moments = [moment for moment, _ in shots]
    ticks = np.searchsorted(moments, np.arange(moments[0], moments[-1], FRAME / 1000), "right") - 1
    area = (left - 6, top - 6, left + width + 6, top + height - 20)
    frames = [Image.open(BytesIO(b64decode(shots[i][1]))).convert("RGB").crop(area) for i in ticks]
    palette = frames[-1].quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=FRAME, loop=0)
    print(f"{TARGET.name}: {len(frames)} frames, {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
