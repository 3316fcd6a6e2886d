"""Panels and diagrams for notebook 17: softmax, and Newton's method."""

from .panels import race, rivals, scores

__all__ = ["race", "rivals", "scores"]
