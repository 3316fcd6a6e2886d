"""The γ picture as notebooks usually make it: `interact`, scikit-learn, a mesh and `contourf`."""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatLogSlider, interact
from sklearn.svm import SVC

from chapter3lib.datasets import xor

data = xor()


@interact(gamma=FloatLogSlider(1, min=-3, max=3, step=0.05))
def draw(gamma: float) -> None:
    model = SVC(gamma=gamma).fit(data.X, data.y)
    xs, ys = np.meshgrid(np.arange(-3, 3, 0.02), np.arange(-3, 3, 0.02))  # the panel's own view
    plt.contourf(xs, ys, model.predict(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape), alpha=0.3)
    plt.scatter(data.X[:, 0], data.X[:, 1], c=data.y)
    plt.show()
