"""A lesson's panels on one picture, without a browser: `python -m tools.contact_sheet NAME FILE`.

A row for each panel: as it opens, with its first slider at each end, and on a phone.
"""

import sys

from PIL import Image

from chapter3lib.live.controls import Choice, Slider
from tools.catalogue import all_panels

CELL = (830, 570)


def main(lesson: str, file: str) -> None:
    makers = list(all_panels(lesson).values())
    sheet = Image.new("RGB", (3 * CELL[0] + 250, len(makers) * CELL[1]), "#888")
    for row, make in enumerate(makers):
        panel = make()
        inputs = {n: c for n, c in panel.controls.items() if isinstance(c, Slider | Choice)}
        states: list[dict] = [{}]
        states += [{n: c.stops()[end]} for n, c in list(inputs.items())[:1] for end in (0, -1)]
        for column, values in enumerate(states):
            panel.set(**values)
            assert panel.image
            sheet.paste(panel.image, (column * CELL[0], row * CELL[1]))
            print(make.__name__, values, panel.readout)
        panel.narrow = True
        panel.reset()
        assert panel.image
        panel.image.thumbnail((250, CELL[1] - 10))
        sheet.paste(panel.image, (3 * CELL[0], row * CELL[1]))
    sheet.save(file)


if __name__ == "__main__":
    main(*sys.argv[1:])
