"""Notebook 03's panels. Its still pictures are in `diagrams`."""

from .panels import descent, far_flowers, likelihood, your_gradient
from .panels import measure_likelihood as measure_likelihood

__all__ = ["descent", "far_flowers", "likelihood", "your_gradient"]
