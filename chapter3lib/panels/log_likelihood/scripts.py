"""What "Copy code" gives under each panel of notebook 03."""

from ...live.controls import Cloud
from .costs import LOSSES, VIRGINICA, labels, overlap, with_extras

LOG_LOSS = """
# The panel's own arithmetic: with a large η, other rounding would soon give another path.
from chapter3lib.algorithms.logistic_cost import logistic_cost

cost = logistic_cost(X, y)  # θ → the log-loss, and its gradient Σ(p̂ − y)x
"""
SQUARED_ERROR = """
def cost(theta):
    rows = np.column_stack([X, np.ones(len(X))])
    p = c3.sigmoid(rows @ theta)
    return np.sum((p - y) ** 2) / 2, ((p - y) * p * (1 - p)) @ rows
"""


def likelihood(w: float, boundary: float, points: Cloud) -> str:
    return f"""
x = np.array({points.X[:, 0].tolist()})  # petal widths in cm
y = np.array({labels(points.y).astype(int).tolist()})  # 1 for virginica
w, boundary = {w!r}, {boundary!r}  # set by hand, so there is nothing to fit
b = -w * boundary
z = w * x + b
L = np.prod(c3.sigmoid(np.where(y == 1, z, -z)))  # 1 − σ(z) is σ(−z)
print(f"intercept b: {{b:z.2f}}")
print(f"likelihood L: {{L:.3g}}")
print(f"its logarithm ℓ: {{c3.log_likelihood(y, z):.2f}}")
"""


def descent(loss: str, eta: float, step: int, start: tuple[float, float], points: Cloud) -> str:
    return f"""
data = c3.datasets.hard_pair()
{points.code()}
y = np.where(y == {VIRGINICA}, 1.0, 0.0)  # 1 for virginica
{LOG_LOSS if loss == LOSSES[0] else SQUARED_ERROR}
# scikit-learn's solvers take other routes, so here is the descent itself.
theta, uphill = np.array({[*map(float, start), 0.0]}), 0  # w₁, w₂, b
J, gradient = cost(theta)
for step in range({step}):
    theta, before = theta - {eta!r} * gradient, J
    J, gradient = cost(theta)
    uphill += J - before > 1e-9
print(f"cost J: {{J:.2f}}")
print(f"gradient ‖∇J‖: {{np.linalg.norm(gradient):.3g}}")
print(f"accuracy: {{np.mean((X @ theta[:2] + theta[2] > 0) == y):.2f}}")
print("steps uphill:", uphill)
print("w₁, w₂, b:", ", ".join(f"{{value:z.1f}}" for value in theta))
"""


def far_flowers(extra: float, points: Cloud) -> str:
    logistic = """logistic = LogisticRegression(C=np.inf, tol=1e-10).fit(X, y)
lines["logistic"] = logistic.coef_[0, 0], logistic.intercept_[0]"""
    if not overlap(*with_extras(points, extra)):
        logistic = "# The species do not overlap, so logistic regression has no best fit."
    return f"""
data = c3.datasets.widths()
{points.code()}
X = np.vstack([X, np.full((10, 1), {extra!r})])  # the ten extra virginica
y = np.append(y == {VIRGINICA}, np.ones(10))
adaline = LinearRegression().fit(X, y)  # the line that Adaline's descent ends on
lines = {{"Adaline": (adaline.coef_[0], adaline.intercept_ - 0.5)}}
{logistic}
for name, (w, b) in lines.items():
    print(f"{{name}} boundary:", f"{{-b / w:.2f}} cm" if abs(b) < 100 * abs(w) else "–")
    print(f"{{name}} errors:", np.sum((w * X[:, 0] + b > 0) != y))
"""


def your_gradient(eta: float, step: int, yours: str) -> str:
    descent = f"""{yours}
w, b = np.zeros(2), 0.0
for step in range({step}):
    _, slopes_w, slope_b = yours(w, b, X, y)
    w, b = w - {eta!r} * np.array(slopes_w), b - {eta!r} * slope_b
costs = {{"J as you report it": yours(w, b, X, y)[0], "true J": -c3.log_likelihood(y, X @ w + b)}}
for name, J in costs.items():
    print(f"{{name}}: {{J:.2f}}" if abs(J) < 1e6 else f"{{name}}: {{J:.3g}}")
"""
    return f"""
data = c3.datasets.hard_pair()
X, y = data.X, np.where(data.y == {VIRGINICA}, 1, 0)
{descent if yours else ""}
# The reference: descent on your function should take these same steps.
w, b = np.zeros(2), 0.0
for step in range({step}):
    p = c3.sigmoid(X @ w + b)
    w, b = w - {eta!r} * X.T @ (p - y), b - {eta!r} * np.sum(p - y)
print(f"reference J: {{-c3.log_likelihood(y, X @ w + b):.2f}}")
"""
