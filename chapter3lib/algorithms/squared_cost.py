"""Adaline's cost, and its gradient (notebook 03)."""

from .checks import Array
from .descent import Cost
from .linear import with_ones


def squared_cost(X: Array, y: Array) -> Cost:
    """J = ½Σ(z − y)², and ∇J = Σ(z − y)x."""
    X = with_ones(X)

    def cost(theta: Array) -> tuple[float, Array]:
        errors = X @ theta - y
        return errors @ errors / 2, errors @ X

    return cost
