"""Rows of handwritten digits."""

import matplotlib.pyplot as plt
import numpy as np

from chapter3lib.plotting.digits import draw_digits


def test_each_digit_is_drawn_in_its_row_with_its_caption():
    pixels = np.arange(3 * 64).reshape(3, 64)
    draw_digits([pixels[:1], pixels[1:]], ["one", "two"], [[7], ["a", "b"]])
    axes, strips = plt.gcf().axes, plt.gcf().subfigs
    plt.close()
    assert [strip.get_suptitle() for strip in strips] == ["one", "two"]
    assert [ax.get_xlabel() for ax in axes] == ["7", "a", "b"]
    assert np.array_equal([ax.images[0].get_array().ravel() for ax in axes], pixels)
    assert {ax.images[0].get_clim() for ax in axes} == {(0, pixels.max())}
