"""Panels and diagrams for notebook 02: from a score to a probability."""

from .panels import classify as classify  # the lesson shows it, but it is not a panel
from .panels import contours, curve, scales

__all__ = ["contours", "curve", "scales"]
