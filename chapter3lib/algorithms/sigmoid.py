"""From a score to a probability and back (notebook 02), and the log-likelihood (notebook 03)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def sigmoid(z: ArrayLike) -> Any:
    """σ(z) = 1/(1 + e⁻ᶻ), which for z < 0 is written eᶻ/(1 + eᶻ) so that nothing overflows."""
    z = np.asarray(z, dtype=float)
    small = np.exp(-np.abs(z))
    return _plain(np.where(z >= 0, 1, small) / (1 + small))


def logit(p: ArrayLike) -> Any:
    """log(p/(1 − p)), the inverse of the sigmoid: −∞ at p = 0 and +∞ at p = 1."""
    p = np.asarray(p, dtype=float)
    outside = p[~((p >= 0) & (p <= 1))]
    if outside.size:
        raise ValueError(f"logit takes probabilities from 0 to 1, not {outside[0]:g}.")
    with np.errstate(divide="ignore"):
        return _plain(np.log(p) - np.log1p(-p))


def log_likelihood(y: ArrayLike, z: ArrayLike) -> float:
    """ℓ = Σ[y log σ(z) + (1 − y) log(1 − σ(z))], as −Σ log(1 + e⁻ᵗᶻ): finite for finite z."""
    y, z = np.asarray(y), np.asarray(z, dtype=float)
    if y.shape != z.shape:
        raise ValueError(f"y has shape {y.shape} and z {z.shape}: give one score for each label.")
    if not np.all((y == 0) | (y == 1)):
        raise ValueError("The labels y must be 0 or 1. From labels t of ±1, use y = (t + 1) / 2.")
    return float(-np.logaddexp(0, np.where(y == 1, -z, z)).sum())


def probabilities(z: NDArray[Any]) -> NDArray[Any]:
    """A column for each class: σ(−z) and σ(z), or one-vs-rest's sigmoids divided by their sum."""
    scores = np.column_stack([-z, z]) if z.ndim == 1 else z
    logs = -np.logaddexp(0, -scores)  # log σ(z)
    relative = np.exp(logs - logs.max(axis=1, keepdims=True))  # the largest is 1, so never 0/0
    return relative / relative.sum(axis=1, keepdims=True)


def _plain(values: Any) -> Any:
    return float(values) if np.ndim(values) == 0 else values
