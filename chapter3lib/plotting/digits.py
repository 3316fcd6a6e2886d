"""Rows of handwritten digits, as pictures."""

from collections.abc import Sequence

import numpy as np

from .style import FAINT, Array

SIDE = 8  # scikit-learn's digits have 8 × 8 pixels
INCHES = 0.9  # for one picture


def draw_digits(
    rows: Sequence[Array], titles: Sequence[str], captions: Sequence[Sequence[object]] = ()
) -> None:
    """Draw rows of digits on a new figure, each row under its title. Follow it with `show`.

    A row is a table with one digit's 64 pixels on each line. `captions`, if given, has a list
    for each row, with a short text to go under each digit.
    """
    import matplotlib.pyplot as plt

    columns = max(len(row) for row in rows)
    darkest = max(np.max(row, initial=0) for row in rows)
    height = INCHES + (0.55 if len(captions) else 0.3)
    figure = plt.figure(figsize=(INCHES * columns, height * len(rows)), layout="constrained")
    strips = figure.subfigures(len(rows), squeeze=False)[:, 0]
    for r, (strip, row, title) in enumerate(zip(strips, rows, titles, strict=True)):
        strip.suptitle(title, x=0.01, ha="left", fontsize=11, parse_math=False)
        grid = strip.add_gridspec(1, columns)
        for c, pixels in enumerate(row):
            ax = strip.add_subplot(grid[c], xticks=[], yticks=[])
            ax.imshow(np.reshape(pixels, (SIDE, SIDE)), "Greys", vmin=0, vmax=darkest)
            ax.spines[:].set_color(FAINT)
            if len(captions):
                ax.set_xlabel(str(captions[r][c]), fontsize=10, parse_math=False)
