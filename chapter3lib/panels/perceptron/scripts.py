"""What "Copy code" gives under each panel of notebook 01, and how the weights are written."""

from math import log10

from ...live.controls import Cloud


def decimals(eta: float) -> int:
    """The weights are in proportion to η, so a smaller η gets more decimal places."""
    return 2 + round(-log10(eta))


def by_hand(w: tuple[float, float], b: float, points: Cloud) -> str:
    return f"""{_data("easy pair", points)}
w, b = np.array([{w[0]:.2f}, {w[1]:.2f}]), {b!r}  # set by hand, so there is nothing to fit
{_report()}"""


def updates(number: int, data: str, points: Cloud) -> str:
    return f"""{_data(data, points)}
# scikit-learn cannot stop in the middle of an epoch, so here is the rule itself.
w, b, done, visit = np.zeros(2), 0.0, 0, 0
while done < {number} and np.any(t * (X @ w + b) <= 0):
    epoch, row = divmod(visit, len(X))
    before = t[row] * (w @ X[row] + b)
    if before <= 0:
        w, b, done = w + t[row] * X[row], b + t[row], done + 1
    visit += 1
print(f"flower: row {{row}}, epoch {{epoch + 1}}")
print(f"its t·z: {{before:z.2f}} → {{t[row] * (w @ X[row] + b):z.2f}}")
{_report()}"""


def epochs(epoch: int, eta: float, data: str, points: Cloud) -> str:
    return f"""{_data(data, points)}
{_fit(epoch, eta)}
{_report(eta)}
# scikit-learn does not count its updates. The course's own version does.
counts = c3.Perceptron(eta={eta!r}, max_iter={epoch}).fit(X, y).updates_
print("updates in this epoch:", counts[-1])
print("converged:", "no" if counts[-1] else f"yes, in epoch {{len(counts)}}")"""


def your_epoch(epoch: int, eta: float, data: str, points: Cloud, yours: str) -> str:
    trained = f"""{yours}
w, b = np.zeros(2), 0.0
for _ in range({epoch}):
    w, b, _ = yours(np.array(w), b, X, t, {eta!r})
print(f"your w: {_pair(eta)}")
print(f"your errors: {{np.sum(t * (X @ w + b) <= 0)}} of {{len(X)}}")
"""
    return f"""{_data(data, points)}
{trained if yours else ""}
# The reference: your function, called {epoch} times from zero, should give this w and b.
{_fit(epoch, eta)}
print(f"reference w: {_pair(eta)}")
print(f"reference errors: {{np.sum(t * (X @ w + b) <= 0)}} of {{len(X)}}")"""


def _data(name: str, points: Cloud) -> str:
    return f"""
data = c3.datasets.{name.replace(" ", "_")}()
{points.code()}
t = np.where(y == y.max(), 1, -1)"""


def _fit(epoch: int, eta: float) -> str:
    return f"""model = Perceptron(eta0={eta!r}, max_iter={epoch}, shuffle=False, tol=None).fit(X, y)
w, b = model.coef_[0], model.intercept_[0]"""


def _pair(eta: float) -> str:
    return f"{{w[0]:z.{decimals(eta)}f}}, {{w[1]:z.{decimals(eta)}f}}"


def _report(eta: float = 1.0) -> str:
    return f"""print(f"w: {_pair(eta)}")
print(f"b: {{round(b, 9):zg}}")
print(f"training errors: {{np.sum(t * (X @ w + b) <= 0)}} of {{len(X)}}")"""
