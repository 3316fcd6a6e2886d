from . import datasets
from .algorithms.adaline import Adaline
from .algorithms.forest import RandomForestClassifier
from .algorithms.kdtree import KDTree
from .algorithms.kernel_kmeans import KernelKMeans
from .algorithms.kernel_perceptron import KernelPerceptron
from .algorithms.kernel_ridge import KernelRidge
from .algorithms.knn import KNeighborsClassifier
from .algorithms.l1_logistic import L1LogisticRegression
from .algorithms.logistic import LogisticRegression, regularization_path
from .algorithms.multiclass import OneVsOne, OneVsRest
from .algorithms.perceptron import Perceptron
from .algorithms.programs.solve import solve_lp, solve_qp
from .algorithms.sgd import SGDClassifier
from .algorithms.sigmoid import log_likelihood, logit, sigmoid
from .algorithms.softmax import SoftmaxRegression
from .algorithms.svc import SVC
from .algorithms.tree import DecisionTreeClassifier
from .checking.exercise import Exercise
from .checking.parts import Part
from .live.controls import Choice, Handle, LogSlider, Points, Slider, Switch
from .live.explore import explore
from .live.panel import Panel, Readout
from .plotting.decision import plot_decision_regions
from .plotting.still import show
from .tables.dataset import TableError
from .tables.reading import read_table

__all__ = [
    "Adaline",
    "Choice",
    "DecisionTreeClassifier",
    "Exercise",
    "Handle",
    "KDTree",
    "KNeighborsClassifier",
    "KernelKMeans",
    "KernelPerceptron",
    "KernelRidge",
    "L1LogisticRegression",
    "LogSlider",
    "LogisticRegression",
    "OneVsOne",
    "OneVsRest",
    "Panel",
    "Part",
    "Perceptron",
    "Points",
    "RandomForestClassifier",
    "Readout",
    "SGDClassifier",
    "SVC",
    "Slider",
    "SoftmaxRegression",
    "Switch",
    "TableError",
    "datasets",
    "explore",
    "log_likelihood",
    "logit",
    "plot_decision_regions",
    "read_table",
    "regularization_path",
    "show",
    "sigmoid",
    "solve_lp",
    "solve_qp",
]
