"""Notebook 06: the widest corridor."""

from .panels import by_hand, prune, rescale
from .panels import delete_and_fit as delete_and_fit

__all__ = ["by_hand", "prune", "rescale"]
