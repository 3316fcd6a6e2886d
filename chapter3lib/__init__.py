"""The library behind Chapter 3: `import chapter3lib as c3`."""

from . import datasets
from .algorithms.kdtree import KDTree
from .algorithms.knn import KNeighborsClassifier
from .algorithms.svc import SVC
from .live.panel import Panel
from .panels.explore import explore
from .plotting.decision import plot_decision_regions
from .plotting.still import show

__all__ = [
    "SVC",
    "KDTree",
    "KNeighborsClassifier",
    "Panel",
    "datasets",
    "explore",
    "plot_decision_regions",
    "show",
]
