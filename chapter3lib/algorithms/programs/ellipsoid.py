"""The ellipsoid method: enclose the optimum, cut through the centre, and keep one half."""

from collections.abc import Iterator

import numpy as np

from ..checks import Array
from .problem import Problem


def ellipsoid_steps(p: Problem, x: Array, radius: float) -> Iterator[tuple[Array, Array]]:
    """Yield the centre x and the matrix B of each ellipsoid {x + Bu : ‖u‖ ≤ 1}.

    The first is a ball, which must hold the optimum. It ends once the ellipsoid is too thin to cut.
    """
    n = len(x)
    if n < 2 or len(p.e):
        raise ValueError("This ellipsoid method needs two or more variables, and no equalities.")
    B = radius * np.eye(n)
    while True:
        yield x, B
        # Cut along the constraint that x violates most; if none, drop the half that is uphill.
        excess = p.A @ x - p.h
        u = B.T @ (p.A[excess.argmax()] if np.any(excess > 0) else p.Q @ x + p.c)
        if np.linalg.norm(u) <= 1e-12 * radius:
            return
        u /= np.linalg.norm(u)
        # The smallest ellipsoid round the kept half: shorter along the cut, a little wider across.
        along, across = n / (n + 1), n / np.sqrt(n**2 - 1)
        x, B = x - B @ u / (n + 1), across * B + (along - across) * np.outer(B @ u, u)
