"""The score z = w·x + b, as one product.

The algorithms keep w and b in one vector, θ = (w₁, …, wₘ, b), and give X a last column of ones.
"""

import numpy as np

from .checks import Array


def with_ones(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])
