"""Feature maps φ, written out in full (notebook 11). Each maps the rows of X one by one."""

from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from . import checks
from .checks import Array

MOST_FEATURES = 100_000


def radial_lift(X: Array) -> Array:
    """φ(x) = (x₁, x₂, x₁² + x₂²): the new feature is the squared distance from 0."""
    x1, x2 = np.transpose(X)
    return np.column_stack([x1, x2, x1**2 + x2**2])


def product_lift(X: Array) -> Array:
    """φ(x) = (x₁, x₂, x₁x₂): the new feature is positive where the two signs agree."""
    x1, x2 = np.transpose(X)
    return np.column_stack([x1, x2, x1 * x2])


def polynomial_map(X: Array, d: int, r: float = 0.0) -> Array:
    """The φ with φ(x)·φ(x′) = (x·x′ + r)ᵈ: one column for each row of `monomials`.

    Multiplying out (x·x′)ᵈ gives the monomial with powers k₁, …, kₘ in d!/(k₁!⋯kₘ!) ways, and
    φ(x) and φ(x′) each take the square root of that count. The constant r acts as one more
    input, equal to √r at every point.
    """
    X = checks.table(X)
    columns = []
    for powers in monomials(X.shape[1], d, r):
        spare = d - powers.sum()  # the power of √r
        ways = factorial(d) // prod(factorial(k) for k in (*powers, spare))
        columns.append(np.sqrt(float(ways) * r**spare) * np.prod(X**powers, axis=1))
    return np.column_stack(columns)


def monomials(m: int, d: int, r: float = 0.0) -> Array:
    """The powers of the m inputs in each feature: of degree exactly d, or up to d if r > 0."""
    count = feature_count(m, d, r)
    if count > MOST_FEATURES:
        raise ValueError(f"That map has {count:,} features, too many to list. Use its kernel.")
    picks = combinations_with_replacement(range(m + (r > 0)), d)
    powers = [np.bincount(pick, minlength=m)[:m] for pick in picks]
    return np.array(sorted(powers, key=np.sum, reverse=True))


def feature_count(m: int, d: int, r: float = 0.0) -> int:
    """The ways to pick d factors, with repeats, from the m inputs and (if r > 0) the constant."""
    checks.whole("m", m)
    checks.whole("d", d)
    if not 0 <= r < np.inf:
        raise ValueError(f"r must be a finite number, 0 or more, not {r}: the map needs √r.")
    return comb(m + (r > 0) + d - 1, d)
