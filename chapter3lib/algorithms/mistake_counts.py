"""The kernel perceptron's rule: count each example's mistakes instead of keeping w (notebook 13).

An update on example i adds tᵢx⁽ⁱ⁾ to w and tᵢ to b. After αᵢ mistakes on each, the score is
therefore z(x) = Σ αᵢtᵢ(x⁽ⁱ⁾·x + 1), and any kernel can replace the dot product.
"""

from collections.abc import Iterator

import numpy as np

from .checks import Array
from .fast.gram import Gram


def kernel_perceptron_epochs(G: Gram, t: Array) -> Iterator[tuple[Array, int]]:
    """After each pass, yield the mistake counts and its updates, until a pass has none."""
    mistakes, z, updates = np.zeros(len(t), dtype=int), np.zeros(len(t)), None
    while updates != 0:
        updates = 0
        for i, label in enumerate(t.tolist()):
            if label * z[i] <= 0:
                mistakes[i] += 1
                z += label * (G[i] + 1)  # every row's score, kept up to date
                updates += 1
        yield mistakes.copy(), updates
