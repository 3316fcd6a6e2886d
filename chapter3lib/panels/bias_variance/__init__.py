"""Notebook 04's panels. Its still pictures are in `diagrams`."""

from .panels import boundaries, one_fit, refits

__all__ = ["boundaries", "one_fit", "refits"]
