"""The library behind Chapter 3: `import chapter3lib as c3`."""

from . import datasets
from .algorithms.adaline import Adaline
from .algorithms.kdtree import KDTree
from .algorithms.kernel_kmeans import KernelKMeans
from .algorithms.kernel_perceptron import KernelPerceptron
from .algorithms.kernel_ridge import KernelRidge
from .algorithms.knn import KNeighborsClassifier
from .algorithms.logistic import LogisticRegression, regularization_path
from .algorithms.multiclass import OneVsOne, OneVsRest
from .algorithms.perceptron import Perceptron
from .algorithms.programs.solve import solve_lp, solve_qp
from .algorithms.sigmoid import log_likelihood, logit, sigmoid
from .algorithms.svc import SVC
from .live.panel import Panel
from .panels.explore import explore
from .plotting.decision import plot_decision_regions
from .plotting.still import show

__all__ = [
    "SVC",
    "Adaline",
    "KDTree",
    "KNeighborsClassifier",
    "KernelKMeans",
    "KernelPerceptron",
    "KernelRidge",
    "LogisticRegression",
    "OneVsOne",
    "OneVsRest",
    "Panel",
    "Perceptron",
    "datasets",
    "explore",
    "log_likelihood",
    "logit",
    "plot_decision_regions",
    "regularization_path",
    "show",
    "sigmoid",
    "solve_lp",
    "solve_qp",
]
