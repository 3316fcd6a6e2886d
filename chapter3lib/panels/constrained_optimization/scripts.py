"""The code that notebook 07's panels give to copy."""

from .runs import BOWL, CENTRE, FIELD, START

PAIR = """
def pair(v):
    return "({:g}, {:g})".format(*v.round(3) + 0)  # adding 0 turns −0 into 0
"""
STEPS_FROM = "from chapter3lib.algorithms.programs"
PATHS = {  # what each method must import, and the code that gives its path
    "simplex": (
        f"{STEPS_FROM}.simplex import walk",
        "path = walk(c, A, h, corners[0]).path",
    ),
    "interior point": ("", "path = best.path"),
    "ellipsoid": (
        f"from itertools import islice\n{STEPS_FROM}.ellipsoid import ellipsoid_steps\n"
        f"{STEPS_FROM}.problem import checked",
        "ellipses = ellipsoid_steps(checked(Q, c, A, h), np.array([2, 1.5]), radius=2.6)\n"
        "path = [centre for centre, shape in islice(ellipses, 100)]",
    ),
    "conjugate gradient": (
        f"{STEPS_FROM}.conjugate_gradient import conjugate_gradient_steps",
        "path = list(conjugate_gradient_steps(Q, c, start))  # it is not given A or h",
    ),
}


def corners(angle: float) -> str:
    return f"""
from scipy.optimize import linprog

theta = np.radians({angle})
c = -np.array([np.cos(theta), np.sin(theta)])  # the least cost is the most profit
best = linprog(c, A_ub=[[1, 2], [3, 1]], b_ub=[4, 6])  # it assumes x ≥ 0
{PAIR}
print("c:", pair(c))
print("optimum x*:", pair(best.x))
print(f"profit −cᵀx*: {{-best.fun:.3f}}")
"""


def curvature(q: float) -> str:
    return f"""
q = {q!r}
Q = np.array([[1 + q, 1 - q], [1 - q, 1 + q]]) / 2
eigenvalues, directions = np.linalg.eigh(Q)
eigenvalues = eigenvalues[np.argsort(-abs([1, 1] @ directions))]  # along (1, 1) first
{PAIR}
print("eigenvalues:", pair(eigenvalues))
least = eigenvalues.min().round(9)  # so that a rounding error is not taken for a curve
if least > 0:
    print("shape: bowl", "Q is: positive definite", "lowest points: one", sep="\\n")
elif least == 0:
    print("shape: trough", "Q is: positive semidefinite", "lowest points: a whole line", sep="\\n")
else:
    print("shape: saddle", "Q is: indefinite", "lowest points: none", sep="\\n")
"""


def price(h: float, shift: float) -> str:
    return f"""
Q, c, A, h = np.eye(2), np.array([-2, -1]), np.array([[1, 1]]), np.array([{h!r}])
best = c3.solve_qp(Q, c, A, h)  # scikit-learn has no general solver
mu = best.multipliers
{PAIR}
print("optimum x*:", pair(best.x))
print(f"multiplier μ: {{mu[0] + 0:.2f}}")

x = best.x + {shift!r}  # the trial point
excess = A @ x - h
print(f"stationarity: {{abs(Q @ x + c + A.T @ mu).max():.3f}}")
print(f"feasibility: {{max(0, excess.max()):.3f}}")
print(f"sign: {{max(0, -mu.min()):.3f}}")
print(f"slackness: {{abs(mu * excess).max():.3f}}")
"""


def solvers(step: int, method: str) -> str:
    kind, name = method.split(": ")
    imports, path = PATHS[name]
    objective = "Q, c = None, np.array([0, -1])  # the largest x₂"
    if kind == "QP":
        objective = f"Q = np.diag({BOWL.diagonal().tolist()})\nc = -Q @ {CENTRE.tolist()}"
    return f"""
{imports}

corners = np.array({FIELD.tolist()})
edges = np.roll(corners, -1, axis=0) - corners
A = np.c_[edges[:, 1], -edges[:, 0]] / np.hypot(*edges.T)[:, None]  # outward from each edge
h = np.sum(A * corners, axis=1)
{objective}
start = np.array({START.tolist()})
best = c3.solve_qp(Q, c, A, h, start=start)  # SciPy's solvers keep no path
{path}
{PAIR}
step = min({step}, len(path) - 1)
x = path[step]
print("steps taken:", step)
print("point x:", pair(x))
print("feasible:", "yes" if np.all(A @ x <= h + 1e-9) else "no")
print(f"distance to optimum: {{np.linalg.norm(x - best.x):.4f}}")
"""
