"""Notebook 15's panels. Its forms are in `forms`."""

from ...workbench.forms.bench import Bench as Bench
from .panels import fold_scores, regions

__all__ = ["fold_scores", "regions"]
