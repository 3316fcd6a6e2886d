"""The code under notebook 14's panels."""

import numpy as np

from ...live.controls import Cloud
from .marks import Spot, snapped
from .spiky import SEEDS

TIES = """# Iris has flowers that are equally far from a query. Ours takes the earlier row, and
# scikit-learn's whichever its search meets first, so its numbers can differ.
"""


def order(p: float) -> str:
    return "np.inf" if p == np.inf else f"{p:g}"


def fit_line(k: int, p: float, data: str = "Moons", weights: str = "uniform") -> str:
    """scikit-learn's classifier, except on Iris: see `TIES`."""
    settings = f"n_neighbors={k}, p={order(p)}" + f', weights="{weights}"' * (weights != "uniform")
    return f"{'c3.' * (data == 'Iris')}KNeighborsClassifier({settings}).fit(X, y)"


def neighbours(
    k: int, query: Spot, points: Cloud, p: float = 2, data: str = "Moons", weights: str = "uniform"
) -> str:
    k = min(k, len(points.y))
    vote = "{share:.0%}" if weights == "distance" else "{model.n_neighbors * share:.0f}"
    return f"""
data = c3.datasets.{data.lower()}()
{points.code()}
{TIES * (data == "Iris")}model = {fit_line(k, p, data, weights)}
shares = model.predict_proba([{list(query)}])[0]
print("votes:", " : ".join(f"{vote}" for share in shares))
print("the query is called:", data.class_names[shares.argmax()])
print(f"training accuracy: {{model.score(X, y):.3f}}")
print(f"test accuracy: {{model.score(data.X_test, data.y_test):.3f}}")
"""


def cells(n: int, thinned: bool, points: Cloud) -> str:
    thinning = """
# Keep the points whose cell touches a cell of the other class.
corners = [(-1000, -1000), (-1000, 1000), (1000, -1000), (1000, 1000)]  # they close every cell
pairs = Voronoi(np.vstack([X, corners])).ridge_points
pairs = pairs[pairs.max(axis=1) < len(X)]
kept = np.unique(pairs[y[pairs[:, 0]] != y[pairs[:, 1]]])
X, y = X[kept], y[kept]
"""
    return f"""
from dataclasses import replace
{"from scipy.spatial import Voronoi" * thinned}
data = c3.datasets.moons()
data = replace(data, X=data.X[:{n}], y=data.y[:{n}])
{points.code()}
{thinning * thinned}
model = KNeighborsClassifier(n_neighbors=1).fit(X, y)
print("examples kept:", len(X))
print(f"test accuracy: {{model.score(data.X_test, data.y_test):.3f}}")
"""


def unit_ball(p: float, x: Spot) -> str:
    return f"""
gaps = np.abs({list(snapped(x))})
print(f"gaps: {{gaps[0]:.2f}} and {{gaps[1]:.2f}}")
print(f"distance at this p: {{np.linalg.norm(gaps, ord={order(p)}):.3f}}")
print(f"sum of the gaps: {{gaps.sum():.3f}}")
print(f"largest gap: {{gaps.max():.3f}}")
"""


def spikes(k: int, p: float, spiky: bool) -> str:
    return f"""
p = {order(p)}
sets = [c3.datasets.spiky(seed, share={0.1 * spiky}) for seed in range({SEEDS})]
model = KNeighborsClassifier(n_neighbors={k}, p=p)
scores = [model.fit(each.X, each.y).score(each.X_test, each.y_test) for each in sets]
print(f"test accuracy: {{np.mean(scores):.2f}}")

first, second = sets[0].X[sets[0].y == 0][:2]
gaps = np.abs(first - second)
print(f"largest of the 20 gaps: {{gaps.max():.1f}}")
print(f"its share of the sum: {{1 / np.sum((gaps / gaps.max()) ** p):.0%}}")
"""


def tree_search(k: int, leaf_size: int, query: Spot, points: Cloud) -> str:
    return f"""
def boxes(node):
    return 1 if isinstance(node, np.ndarray) else boxes(node.left) + boxes(node.right)

data = c3.datasets.moons()
{points.code()}
# scikit-learn's KDTree finds the same neighbours, but skips boxes by another rule.
tree = c3.KDTree(X, leaf_size={leaf_size})
(rows,) = tree.measured([{list(snapped(query))}], k={min(k, len(points.y))})
print("distances by the tree:", len(rows))
print("by brute force:", len(X))
print("boxes:", boxes(tree.root))
"""


def your_vote(k: int, p: float, points: Cloud, yours: str) -> str:
    vote = f"""{yours}
predicted = yours(X, y, X, {min(k, len(points.y))}, {order(p)})
print(f"your training accuracy: {{np.mean(predicted == y):.2f}}")"""
    return f"""
from types import SimpleNamespace

X, y = make_blobs(60, centers=[(-1.1, -0.6), (0, 1), (1.1, -0.6)], cluster_std=0.55, random_state=0)
data = SimpleNamespace(X=X, y=y)
{points.code()}
model = {fit_line(min(k, len(points.y)), p)}
predicted = model.predict(X)
print(f"the library's accuracy: {{np.mean(predicted == y):.2f}}")
{vote if yours else ""}
"""
