"""The code under notebook 13's panels."""

from ...live.controls import Cloud
from .spectrum import ROUNDING

NAMES = {"linear": "linear", "polynomial": "poly", "RBF": "rbf", "tanh": "sigmoid"}
STORED, MATCHES, DIGIT_GAMMA, EPOCHS = 1000, 8, 0.2, 40
EIGENVALUES = f"""q = np.linalg.eigvalsh(G)
q[np.abs(q) < {ROUNDING} * np.abs(q).max()] = 0  # rounding error"""


def settings(kernel: str, gamma: float, d: int, r: float) -> str:
    """The keywords that this kernel uses."""
    words = [f'kernel="{NAMES[kernel]}"', f"gamma={gamma:g}", f"coef0={r:g}", f"degree={d}"]
    return ", ".join(words[: {"linear": 1, "RBF": 2, "tanh": 3, "polynomial": 4}[kernel]])


def digits_line(kernel: str) -> str:
    rbf = f"rbf_kernel(new, stored, gamma={DIGIT_GAMMA})"
    return "linear_kernel(new, stored)" if kernel == "linear" else rbf


def look_alikes(image: int, shift: int, kernel: str) -> str:
    return f"""
X, y = load_digits(return_X_y=True)
stored, y_stored, y_new = X[:{STORED}] / 16, y[:{STORED}], y[{STORED}:]
new = X[{STORED}:].reshape(-1, 8, 8) / 16
new = (new @ np.eye(8, k={shift})).reshape(-1, 64)  # shifted k pixels to the right
K = {digits_line(kernel)}
matches = y_stored[np.argsort(-K[{image}], kind="stable")[:{MATCHES}]]
print("label of the best match:", matches[0])
print("matches that are right:", np.sum(matches == y_new[{image}]))
print(f"accuracy on all {{len(new)}}: {{np.mean(y_stored[K.argmax(axis=1)] == y_new):.2f}}")
"""


def perceptron_line(kernel: str, gamma: float, d: int, r: float) -> str:
    keywords = settings(kernel, gamma, d, r).removeprefix("kernel=")
    return f"c3.KernelPerceptron({keywords}, max_iter={EPOCHS}).fit(X, y)"


def perceptron(kernel: str, gamma: float, d: int, r: float, points: Cloud) -> str:
    return f"""
data = c3.datasets.xor()
{points.code()}
# scikit-learn has no kernel perceptron.
model = {perceptron_line(kernel, gamma, d, r)}
print("first clean epoch:", "none" if model.updates_[-1] else len(model.updates_))
print(f"training accuracy: {{model.score(X, y):.2f}}")

G = {_gram(kernel, gamma, d, r)}
{EIGENVALUES}
print("non-zero eigenvalues:", np.count_nonzero(q))
print(f"smallest eigenvalue: {{q.min():.3g}}")
"""


def ridge_line(kernel: str, gamma: float, lam: float) -> str:
    ours = "c3." * (kernel in ("polynomial", "tanh"))
    return f"{ours}KernelRidge(alpha={lam:g}, {settings(kernel, gamma, 5, 1)}).fit(X, y)"


def ridge(kernel: str, gamma: float, lam: float, points: Cloud) -> str:
    line = ridge_line(kernel, gamma, lam)
    why = "# scikit-learn's solver expects G + λI to be safely positive definite.\n"
    return f"""
from types import SimpleNamespace

random = np.random.RandomState(0)
x = random.uniform(-3, 3, 60)
data = SimpleNamespace(X=np.c_[x, np.sin(2 * x) + 0.1 * random.randn(60)], y=np.zeros(60))
{points.code()}
X, y = X[:, :1], X[:, 1]  # a point's height is its target
{why * line.startswith("c3")}model = {line}
along = np.linspace(-3, 3, 300)
errors = model.predict(along[:, None]) - np.sin(2 * along)
print(f"RMSE on the examples: {{root_mean_squared_error(y, model.predict(X)):.3f}}")
print(f"RMSE against sin 2x: {{np.sqrt(np.mean(errors**2)):.3f}}")

G = {_gram(kernel, gamma, 5, 1)}
{EIGENVALUES}
print("eigenvalues above λ:", np.sum(q > model.alpha))
print(f"smallest eigenvalue: {{q.min():.3g}}")
"""


def clusters_line(kernel: str, gamma: float, restarts: int) -> str:
    keywords = f"{settings(kernel, gamma, 2, 1)}, n_init={restarts}, random_state=0"
    if kernel == "polynomial":  # with all its names, the line would not fit under the panel
        keywords = keywords.replace("kernel=", "2, ").replace("gamma=", "")
    return f"c3.KernelKMeans({keywords}).fit(X)"


def clusters(kernel: str, gamma: float, restarts: int, points: Cloud) -> str:
    return f"""
data = c3.datasets.rings()
{points.code()}
# scikit-learn has no kernel k-means.
model = {clusters_line(kernel, gamma, restarts)}
print(f"adjusted Rand: {{adjusted_rand_score(y, model.labels_):z.2f}}")
print(f"best cost found: {{model.inertia_:.1f}}")
print("restarts at best:", np.isclose(model.inertias_, model.inertia_, rtol=1e-9).sum())

G = {_gram(kernel, gamma, 2, 1)}
cost = G.trace() - sum(G[S][:, S].sum() / S.sum() for S in (y == 0, y == 1))
print(f"cost of the rings: {{cost:.1f}}")
{EIGENVALUES}
print(f"least eigenvalue: {{q.min():.3g}}")
"""


def your_kernel(yours: str, C: float, half: bool, points: Cloud) -> str:
    upper = "upper = data.X[:, 1] > 0\ndata = replace(data, X=data.X[upper], y=data.y[upper])\n"
    return f"""
{"from dataclasses import replace" * half}

{yours}

data = c3.datasets.xor()
{upper * half}{points.code()}
model = c3.SVC(kernel=yours, C={C!r}, tol=1e-6).fit(X, y)
right, above = model.predict(data.X_test) == data.y_test, data.X_test[:, 1] > 0
print(f"test, upper half: {{right[above].mean():.2f}}")
print(f"test, lower half: {{right[~above].mean():.2f}}")

G = yours(X, X)
{EIGENVALUES}
print(f"smallest eigenvalue: {{q.min():.3g}}")
"""


def _gram(kernel: str, gamma: float, d: int, r: float) -> str:
    return {
        "linear": "X @ X.T",
        "polynomial": f"({gamma:g} * (X @ X.T) + {r:g}) ** {d}",
        "RBF": f"np.exp(-{gamma:g} * ((X[:, None] - X) ** 2).sum(axis=2))",
        "tanh": f"np.tanh({gamma:g} * (X @ X.T) + {r:g})",
    }[kernel]
