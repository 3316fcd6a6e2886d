"""The code that notebook 08's panels give to copy."""

from ...live.controls import Cloud
from .runs import DUST, run_on


def _up_to(step: int, data: str, points: Cloud) -> str:
    source = "c3.datasets." + data.replace(" ", "_")
    imports = "from chapter3lib.algorithms.smo import smo_steps"
    if data == "one more flower":
        source = "one_more_flower"
        imports += "\nfrom chapter3lib.panels.svm_dual_smo import one_more_flower"
    return f"""
from itertools import islice
{imports}

data = {source}()
{points.code()}
t = np.where(y == y.max(), 1.0, -1.0)
# scikit-learn does not show its steps. These are the steps of c3.SVC.
steps = smo_steps(X @ X.T, t, C=np.inf, tol=1e-6)
*_, state = islice(steps, {step} + 1)  # the start, and {step} more"""


def one_step(delta: float, step: int, points: Cloud) -> str:
    step = max(1, min(step, run_on(points).last))
    return f"""{_up_to(step - 1, "easy pair", points)}

(i, j), beta, delta = state.pair, state.beta.copy(), {delta!r}
beta[i] += delta
beta[j] -= delta
alpha, g, u = beta * t, state.slope, X[i] - X[j]
print(f"pair i, j: {{i}}, {{j}}")
print(f"αᵢ, αⱼ: {{alpha[i]:z.2f}}, {{alpha[j]:z.2f}}")
print(f"Σαt: {{alpha @ t:z.3f}}")
print(f"gain in D: {{delta * (g[i] - g[j]) - delta**2 * (u @ u) / 2:z.3f}}")
print("allowed:", "yes" if alpha.min() >= 0 else "no")
"""


def solver(step: int, data: str, points: Cloud) -> str:
    run = run_on(points)
    ending = "# SMO finds no empty corridor between these classes, so there is no model to fit."
    if run.solved:
        ending = """
*_, best = smo_steps(X @ X.T, t, C=np.inf, tol=1e-6)
print(f"below the optimum: {best.objective - state.objective:z.5f}")"""
    return f"""{_up_to(min(step, run.last), data, points)}
print(f"dual D: {{state.objective:.5f}}")
print(f"KKT violation: {{max(state.violation, 0):z.3f}}")
print(f"points with α > 0: {{np.count_nonzero(state.alpha)}} of {{len(t)}}")
print(f"Σαt: {{state.alpha @ t:z.3f}}")
{ending}
"""


def your_step(yours: str, step: int) -> str:
    return f"""
{yours}

data = c3.datasets.easy_pair()
X, t, alpha = data.X, data.t, np.zeros(len(data.X))
for _ in range({step}):
    g = t - X @ ((alpha * t) @ X)
    pulling = alpha > {DUST}  # not 0, because of rounding errors
    i = np.where((t > 0) | pulling, g, -np.inf).argmax()
    j = np.where((t < 0) | pulling, g, np.inf).argmin()
    if g[i] - g[j] <= 1e-6:
        break
    alpha = np.array(yours(alpha, X, t, i, j))

w = (alpha * t) @ X
print(f"your D: {{alpha.sum() - w @ w / 2:z.6g}}")
print(f"smallest α: {{alpha.min().round(9):z.3g}}")
print(f"Σαt: {{(alpha @ t).round(9):z.3g}}")
"""
