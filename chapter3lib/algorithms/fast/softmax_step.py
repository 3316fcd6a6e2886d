"""Newton's step for softmax regression, without the Hessian itself.

Conjugate gradient (notebook 07) solves H·step = ∇J from products H·v alone, and each costs no
more than a gradient. It needs few if each class's own block of H is undone first.
"""

import numpy as np

from ..checks import Array


def step_without_hessian(rows: Array, P: Array, lam: float, gradient: Array) -> Array:
    """`solve(softmax_hessian(X, P, lam), gradient)`, nearly. `rows` is X with its ones."""
    from scipy.sparse.linalg import LinearOperator, cg  # only a large problem needs SciPy

    penalty, P = np.append(np.full(rows.shape[1] - 1, lam), 0), np.ascontiguousarray(P.T)
    top = P.argmax(axis=0), np.arange(len(rows))
    inverses = np.array([_inverse_block(rows, p * (1 - p), penalty) for p in P])

    def times_hessian(v: Array) -> Array:
        V = v.reshape(gradient.shape)
        dZ = V @ rows.T
        dZ -= dZ[top]  # a shift that changes no p̂, and keeps the digits of a p̂ near 1
        dP = P * (dZ - np.sum(P * dZ, axis=0))
        return dP @ rows + penalty * V

    def undo_blocks(v: Array) -> Array:
        V = v.reshape(gradient.shape)
        V = np.matvec(inverses, V - V.mean(axis=0))
        return V - V.mean(axis=0)

    # The solver measures its error by length, so first give each feature a like share of that.
    unit = np.tile(np.sqrt(np.einsum("cjj->j", inverses)), len(P))
    shape = (gradient.size,) * 2
    H = LinearOperator(shape, lambda v: unit * times_hessian(unit * v).ravel(), dtype=float)
    M = LinearOperator(shape, lambda v: undo_blocks(v / unit).ravel() / unit, dtype=float)
    goal = unit * (gradient - gradient.mean(axis=0)).ravel()
    return np.reshape(unit * cg(H, goal, rtol=0.02, maxiter=500, M=M)[0], gradient.shape)


def _inverse_block(rows: Array, S: Array, penalty: Array) -> Array:
    matter = 1e-3 * S.max() <= S  # a rough block will do, and most rows add little to it
    weighted = rows[matter] * np.sqrt(S[matter, None])
    block = weighted.T @ weighted + np.diag(penalty + 1e-9 * (S @ rows**2) + 1e-300)
    return np.linalg.inv(block)
