"""Look at a lesson: `python -m tools.screenshots NN [--dark]` writes pictures to `screenshots/`.

`NN-page-*.png` is the whole page after Run All, four screens to a sheet. `NN-panel-*.png` is one
panel as it opens, and then with each of its sliders dragged to each end.
"""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from .browser import Notebook, running_lab

OUT = Path(__file__).resolve().parent.parent / "screenshots"


def sheet(shots: list[bytes], name: str) -> None:
    images = [Image.open(BytesIO(shot)) for shot in shots]
    width, height = (max(sizes) + 8 for sizes in zip(*(image.size for image in images)))
    whole = Image.new("RGB", (2 * width, (len(images) + 1) // 2 * height), "grey")
    for i, image in enumerate(images):
        whole.paste(image, (i % 2 * width, i // 2 * height))
    whole.save(OUT / name)
    print(OUT / name)


def screens(notebook: Notebook) -> list[bytes]:
    scroller = notebook.page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    scroller.evaluate("node => node.scrollTo(0, 0)")
    shots, more = [], True
    while more:
        notebook.page.wait_for_timeout(400)
        shots.append(scroller.screenshot())
        more = scroller.evaluate(
            """node => { const was = node.scrollTop; node.scrollBy(0, node.clientHeight - 40);
                return node.scrollTop > was + 50 }"""
        )
    return shots


def main(prefix: str, dark: bool) -> None:
    OUT.mkdir(exist_ok=True)
    stem = f"{prefix}-dark" if dark else prefix
    for old in OUT.glob(f"{stem}-p*"):
        old.unlink()
    with (
        running_lab() as lab,
        lab.open(next(lab.folder.glob(f"{prefix}*")).name, dark=dark) as notebook,
    ):
        notebook.run_all()
        for number, panel in enumerate(notebook.panels(), 1):
            shots = [panel.node.screenshot()]
            for slider in panel.sliders:
                for end in (0, 1):
                    panel.drag_slider(slider, end)
                    panel.rest()
                    shots.append(panel.node.screenshot())
                panel.reset()
            sheet(shots, f"{stem}-panel-{number}.png")
        shots = screens(notebook)
        for start in range(0, len(shots), 4):
            sheet(shots[start : start + 4], f"{stem}-page-{start // 4 + 1}.png")
        print("Problems:", notebook.problems or "none")


if __name__ == "__main__":
    main(sys.argv[1], "--dark" in sys.argv)
