"""The code under notebook 19's panels."""

from ...live.controls import Cloud
from .marks import FEATURES

TIES = "# Between questions of equal gain, scikit-learn's tree may choose another."


def first_split(c: float, feature: str, impurity: str, rows: str) -> str:
    box = """
leaves = c3.DecisionTreeClassifier(max_depth=2).fit(X, y).apply(X)
inside = leaves == np.bincount(leaves).argmax()
X, y = X[inside], y[inside]"""
    return f"""
from chapter3lib.algorithms import splits

data = c3.datasets.moons()
X, y = data.X, data.y{box * (rows != "all")}
yes = X[:, {FEATURES.index(feature)}] <= {c!r}
left, right = np.bincount(y[yes], minlength=2), np.bincount(y[~yes], minlength=2)
gain = splits.gain(left, right, splits.{impurity}) if 0 < yes.sum() < len(y) else 0
print(f"your gain: {{gain:z.3f}}")
thresholds, gains = splits.gain_curve(X[:, {FEATURES.index(feature)}], y, splits.{impurity})
print(f"best gain on this feature: {{gains.max():z.3f}}")
"""


def growing(depth: int, data: str, points: Cloud, star: tuple[float, float]) -> str:
    return f"""
data = c3.datasets.{data.lower()}()
{points.code()}
{TIES}
tree = c3.DecisionTreeClassifier(max_depth={depth}).fit(X, y)
print(f"leaves: {{tree.get_n_leaves()}}")
print(f"training accuracy: {{tree.score(X, y):.3f}}")
print(f"test accuracy: {{tree.score(data.X_test, data.y_test):.3f}}")
print(f"star's p̂ (orange): {{tree.predict_proba([{list(star)}])[0, 1]:.2f}}")
"""


def your_tree(depth: int, yours: str) -> str:
    grown = f"""from chapter3lib.panels.trees_forests.growth import grown_by
{yours}
tree = grown_by(yours, {depth}).fit(data.X, data.y)
print(f"your leaves: {{tree.get_n_leaves()}}")
print(f"your test accuracy: {{tree.score(data.X_test, data.y_test):.3f}}")"""
    return f"""
data = c3.datasets.moons()
tree = c3.DecisionTreeClassifier(max_depth={depth}).fit(data.X, data.y)
print(f"the library's leaves: {{tree.get_n_leaves()}}")
print(f"the library's test accuracy: {{tree.score(data.X_test, data.y_test):.3f}}")
{grown if yours else ""}
"""


def turned(angle: int) -> str:
    return f"""
cloud = c3.datasets.xor()  # its points, with new labels
X, y = cloud.X, cloud.X[:, 0] > 0
X_test, y_test = cloud.X_test, cloud.X_test[:, 0] > 0
cos, sin = np.cos(np.radians({angle})), np.sin(np.radians({angle}))
R = np.array([[cos, sin], [-sin, cos]])
{TIES}
tree = c3.DecisionTreeClassifier().fit(X @ R, y)
line = c3.LogisticRegression(C=100).fit(X @ R, y)
print(f"leaves: {{tree.get_n_leaves()}}")
print(f"tree's test accuracy: {{tree.score(X_test @ R, y_test):.3f}}")
print(f"logistic regression's: {{line.score(X_test @ R, y_test):.3f}}")
"""


def forest_line(trees: int, offered: int | None) -> str:
    return f"c3.RandomForestClassifier({trees}, max_features={offered}, random_state=0).fit(X, y)"


def many_trees(trees: int, offered: int | None) -> str:
    return f"""
data = c3.datasets.moons()
X, y, test = data.X, data.y, (data.X_test, data.y_test)
# scikit-learn's forest draws other samples, so its numbers differ a little.
forest = {forest_line(trees, offered)}
alone = np.array([tree.score(*test) for tree in forest.estimators_])
print(f"a typical tree's test accuracy: {{alone.mean():.3f}}")
print(f"the average's test accuracy: {{forest.score(*test):.3f}}")
print(f"out-of-bag accuracy: {{forest.oob_score_:.3f}}")
"""
