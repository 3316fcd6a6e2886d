"""The same linear model, on columns of like size. One step size then suits every weight.

With u = (x − centre)/unit, the score w·x + b is v·u + a, where v = w·unit and a = b + w·centre.
The penalty λw² is (λ/unit²)v², so the cost and its minimum stay the same.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array, diags_array, issparse

from ..checks import Array


@dataclass
class Units:
    centre: Array
    unit: Array

    @classmethod
    def as_given(cls, X: Any) -> Self:
        return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))

    @classmethod
    def suited_to(cls, X: Any, smallest: float) -> Self:
        """A column's unit is the typical size of its entries other than 0, so 0 and 1 stay so.

        Only columns that are mostly filled are centred, which keeps a sparse X sparse.
        """
        mostly_filled = (X != 0).sum(axis=0) > X.shape[0] / 2
        centre = np.where(mostly_filled, X.mean(axis=0), 0)
        centred = cls(centre, np.ones(X.shape[1])).columns(X)
        entries = np.maximum((centred != 0).sum(axis=0), 1)
        return cls(centre, np.maximum(np.sqrt((centred**2).sum(axis=0) / entries), smallest))

    def columns(self, X: Any) -> Any:
        if not issparse(X):
            return (X - self.centre) / self.unit
        centres = csr_array(np.ones((X.shape[0], 1))) @ csr_array(self.centre[None])
        return (X - centres) @ diags_array(1 / self.unit)

    def to_new(self, theta: Array) -> Array:
        w, b = theta[:-1], theta[-1]
        return np.append(w * self.unit, b + w @ self.centre)

    def to_old(self, theta: Array) -> Array:
        w = theta[:-1] / self.unit
        return np.append(w, theta[-1] - w @ self.centre)
