"""Conjugate gradient: the minimum of ½xᵀQx + cᵀx in n steps, with no constraints."""

from collections.abc import Iterator

import numpy as np

from ..checks import Array


def conjugate_gradient_steps(Q: Array, c: Array, x: Array) -> Iterator[Array]:
    """Yield x at the start and after each step. No direction undoes the gain of an earlier one."""
    gradient = Q @ x + c
    direction, goal = -gradient, 1e-12 * np.linalg.norm(gradient)
    yield x
    for _ in range(10 * len(x)):  # n would do, were it not for rounding
        if np.linalg.norm(gradient) <= goal:
            return
        curvature = direction @ Q @ direction
        if curvature <= 1e-14 * np.abs(Q).max() * (direction @ direction):
            raise ValueError("Conjugate gradient needs a positive definite Q: this has no bottom.")
        x = x + (gradient @ gradient) / curvature * direction  # the lowest point on this line
        old, gradient = gradient, Q @ x + c
        direction = -gradient + (gradient @ gradient) / (old @ old) * direction
        yield x
