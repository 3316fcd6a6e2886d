"""The code under notebook 18's panels."""

import numpy as np

from .fits import model_code


def message(message: str) -> str:
    return f"""
sms = c3.datasets.sms()
model = {model_code("L2", 1)}.fit(sms.X, sms.y)
x = sms.vectorizer.transform([{message!r}])
print(f"known words: {{x.nnz}}")
print(f"score z: {{model.decision_function(x)[0]:z.2f}}")
print(f"probability of spam: {{model.predict_proba(x)[0, 1]:.3f}}")
"""


def path(C: float, penalty: str) -> str:
    return f"""
sms = c3.datasets.sms()
model = {model_code(penalty, C)}.fit(sms.X, sms.y)
called = model.predict(sms.X_test)
print(f"words in use: {{np.count_nonzero(model.coef_):,}}")
print(f"test accuracy: {{np.mean(called == sms.y_test):.3f}}")
print(f"spam found: {{called[sms.y_test == 1].mean():.0%}}")
print(f"false alarms: {{called[sms.y_test == 0].sum()}}")
"""


def diamond(lam: float, tilt: float, star: tuple[float, float]) -> str:
    return f"""
v, lam = np.array({np.round(star, 2).tolist()}), {lam!r}
H = np.array([[1, {tilt!r}], [{tilt!r}, 1]])  # J = ½(w − v)ᵀH(w − v)
w, eta = np.zeros(2), 0.5
for _ in range(300):
    w = w - eta * H @ (w - v)  # a gradient step
    w = w - np.clip(w, -eta * lam, eta * lam)  # the soft threshold
l2 = np.linalg.solve(H + lam * np.eye(2), H @ v)
print("L1 fit: ({{:z.2f}}, {{:z.2f}})".format(*w.round(9)))
print("L2 fit: ({{:z.2f}}, {{:z.2f}})".format(*l2.round(9)))
"""


def steps_line(size: int, loss: str, decay: bool) -> str:
    return f'sgd_steps(X, t, theta, 2, loss="{loss}", lam=1/n, batch_size={size}, {decay=})'


def batches(size: int, loss: str, decay: bool) -> str:
    return f"""
from chapter3lib.algorithms.sgd import mean_cost, sgd_steps

sms = c3.datasets.sms()
X, t, (n, m) = sms.X, sms.t, sms.X.shape
theta = np.zeros(m + 1)  # w, and then b
steps = {steps_line(size, loss, decay)}
for _ in range(3 * len(range(0, n, {size}))):  # three epochs
    theta = next(steps)
print(f"final cost: {{mean_cost(X, t, theta, '{loss}', 1 / n):.3f}}")
right = (sms.X_test @ theta[:-1] + theta[-1] > 0) == sms.y_test
print(f"test accuracy: {{right.mean():.2f}}")
"""
