"""The code under notebook 12's panels."""

from ...live.controls import Cloud

BANDWIDTH = 'print(f"bandwidth s: {(2 * gamma) ** -0.5:.3g}")'


def similarity(gamma: float, x: tuple[float, float]) -> str:
    return f"""
x, gamma = [{x[0]:.2f}, {x[1]:.2f}], {gamma!r}
print(f"distance: {{np.linalg.norm(x):.2f}}")
print(f"similarity K: {{rbf_kernel([x], [[0, 0]], gamma=gamma)[0, 0]:.3f}}")
{BANDWIDTH}
"""


def fit_line(gamma: float, C: float, ours: bool = True) -> str:
    return f'{"c3." * ours}SVC(kernel="rbf", gamma={gamma:g}, C={C:g}, tol=1e-6).fit(X, y)'


def summed_bumps(gamma: float, C: float, points: Cloud) -> str:
    return f"""
{_on_the_line(gamma, C, points)}
{BANDWIDTH}
print(f"bumps: {{len(model.support_)}} of {{len(X)}} points")
print(f"intercept b: {{model.intercept_[0]:z.2f}}")
print(f"training accuracy: {{model.score(X, y):.2f}}")
"""


def your_score(gamma: float, C: float, points: Cloud, yours: str) -> str:
    score = f"""{yours}
z = np.array(yours(X, vectors, heights, b, gamma))
print(f"your training accuracy: {{np.mean((z > 0) == y):.2f}}")"""
    return f"""
{_on_the_line(gamma, C, points)}
vectors, heights, b = model.support_vectors_, model.dual_coef_[0], model.intercept_[0]
z = model.decision_function(X)
print(f"intercept b: {{b:z.2f}}")
print(f"the library's accuracy: {{np.mean((z > 0) == y):.2f}}")
{score if yours else ""}
"""


def why_ours(C: float, data: str) -> str:
    """Why scikit-learn's SVC may not give the panel's numbers; empty if it does."""
    if data == "Iris":
        return "scikit-learn shares α among identical flowers in another way, so its count differs."
    return "At so large a C, scikit-learn's rounding can move a test point or two." * (C > 100)


def regions(gamma: float, C: float, data: str, points: Cloud) -> str:
    why = why_ours(C, data)
    comment = f"# {why}\n" if why else ""
    return f"""
data = c3.datasets.{data.lower()}()
{points.code()}
gamma, C = {gamma!r}, {C!r}
{comment}model = {"c3." * bool(why)}SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6).fit(X, y)
{BANDWIDTH}
print(f"training accuracy: {{model.score(X, y):.3f}}")
print(f"test accuracy: {{model.score(data.X_test, data.y_test):.3f}}")
print(f"support vectors: {{len(model.support_)}} of {{len(X)}}")
"""


def _on_the_line(gamma: float, C: float, points: Cloud) -> str:
    return f"""X = np.reshape({points.X[:, 0].tolist()}, (-1, 1))
y = np.array({points.y.tolist()})
gamma, C = {gamma!r}, {C!r}
# If every α is 0 or C, a whole range of b is optimal, and scikit-learn may pick another.
model = c3.SVC(kernel="rbf", gamma=gamma, C=C, tol=1e-6).fit(X, y)"""
