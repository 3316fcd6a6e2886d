"""Rows of handwritten digits, as pictures."""

from collections.abc import Sequence

import numpy as np

from .style import FAINT, Array

SIDE = 8  # scikit-learn's digits have 8 × 8 pixels
INCHES = 0.75  # for one picture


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
    grid = figure.add_gridspec(len(rows), columns)
    for r, (row, title) in enumerate(zip(rows, titles, strict=True)):
        for c, pixels in enumerate(row):
            ax = figure.add_subplot(grid[r, c], xticks=[], yticks=[])
            ax.imshow(np.reshape(pixels, (SIDE, SIDE)), "Greys", vmin=0, vmax=darkest)
            ax.spines[:].set_color(FAINT)
            if c == 0:
                ax.set_title(title, loc="left", fontsize=11, parse_math=False)
            if len(captions):
                ax.set_xlabel(str(captions[r][c]), fontsize=10, parse_math=False)
