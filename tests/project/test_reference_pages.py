"""The glossary agrees with the lessons, and the formula sheet with SymPy and scikit-learn."""

import re
from urllib.parse import unquote

import numpy as np
import pytest
import sympy as sp
from sklearn import metrics
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from tests.formulas import is_zero, parse, sigma, symbols
from tests.helpers import ROOT

FOLDER = ROOT / "notebooks"
GLOSSARY, SHEET = ((FOLDER / f"{name}.md").read_text("utf-8") for name in ("glossary", "formulas"))
ENTRY = r"^- \*\*(.+?)\.\*\* .+ \[Lesson (\d\d)\]\((\2\w+)\.ipynb#(.+)\)$"
ENTRIES = re.findall(ENTRY, GLOSSARY, re.M)
ROWS = dict(re.findall(r"^\| (.+?) \| (.*\$.*) \| \[", SHEET, re.M))

y = np.arange(20) % 2
X, t = np.random.RandomState(0).randn(20, 3) + y[:, None], 2 * y - 1


def plain(words):
    return " ".join(re.sub(r"[*$]", "", words).lower().replace("-", " ").split())


def headword(term):
    return plain(term.partition(" (")[0])


def maths(row):
    return re.findall(r"\$(.+?)\$", ROWS[row])


def right(latex):
    return re.split(r" = | \\leftarrow ", latex)[-1]


def value(latex, **given):
    """A formula's value. A sum runs to the end of the formula, along its arrays' first axis."""
    before, sign, summed = re.sub(r"\\sum_[ij]", "Σ", latex).partition("Σ")
    if sign:
        latex, given = f"{before} S", given | {"S": value(summed, **given).sum(axis=0)}
    expression = parse(latex)
    names = sorted(expression.free_symbols, key=str)
    return sp.lambdify(names, expression, [np])(*(given[str(name)] for name in names))


def test_the_glossary_is_in_order():
    words = [headword(term) for term, *_ in ENTRIES]
    assert words == sorted(set(words)) and len(words) == GLOSSARY.count("\n- ") > 100
    for letter, section in re.findall(r"^## (\w)\n(.*?)(?=^## )", GLOSSARY, re.M | re.S):
        assert {first.upper() for first in re.findall(r"^- \*\*(.)", section, re.M)} == {letter}


def test_each_term_is_in_the_section_that_it_links_to():
    """JupyterLab's anchor is the heading, with hyphens for its spaces."""
    sections = {}
    for path in FOLDER.glob("src/*.py"):
        parts = re.split(r"(?m)^(?:##+|#(?= \d\d ·)) (.*)$", path.read_text("utf-8"))
        for heading, text in zip(parts[1::2], parts[2::2]):
            words = re.sub(r"\((\w+)\)", r"\1", plain(f"{heading} {text}"))
            sections[path.stem, heading.replace(" ", "-")] = words
    for term, _, name, anchor in ENTRIES:
        assert all(word in sections[name, unquote(anchor)] for word in headword(term).split()), term


@pytest.mark.parametrize("page", [GLOSSARY, SHEET], ids=["glossary", "sheet"])
def test_links_and_tables(page):
    for words, target in re.findall(r"\[([^][]+)\]\((.+?)\)", page):
        file, _, anchor = target.partition("#")
        assert (FOLDER / file).is_file() if file else f"\n## {anchor}\n" in page
        assert not words.isdigit() or target.startswith(words)
    for table in re.findall(r"(?:^\|.*\n)+", page, re.M):  # a | in a formula would start a cell
        assert len({line.count("|") for line in table.splitlines()}) == 1


def test_the_perceptron():
    w, b, (new_w, new_b) = np.zeros(3), 0, map(right, maths("Perceptron"))
    for x, sign in zip(X[:8], t):
        if sign * (w @ x + b) <= 0:
            w, b = value(new_w, w=w, eta=0.3, t=sign, x=x), value(new_b, b=b, eta=0.3, t=sign)
    model = Perceptron(eta0=0.3, shuffle=False).partial_fit(X[:8], y[:8], classes=[0, 1])
    assert np.allclose([*w, b], [*model.coef_[0], *model.intercept_])


def test_logistic_regression():
    z, w, x, b, eta, lam = symbols("z w x_i b eta lam")
    forwards, backwards = map(right, maths("Sigmoid, logit"))
    assert is_zero(parse(forwards) - sigma(z)) and is_zero(parse(backwards, phat=sigma(z)) - z)
    (cost,), slopes = maths("Log-loss"), maths("Its gradient")
    J, by_w, by_b = (parse(f.split(r"\sum_i")[1], phat_i=sigma(w * x + b)) for f in (cost, *slopes))
    assert is_zero(J.diff(w) - by_w) and is_zero(J.diff(b) - by_b)

    objective, inverse, step = maths("L2 penalty")
    step = right(step).replace(r"\nabla_w J", "g")
    downhill = w - eta * parse(objective, J=symbols("g") * w, norm_w=w).diff(w)
    assert is_zero(parse(step) - downhill)
    model = LogisticRegression(C=0.5, tol=1e-10).fit(X, y)
    p, weights = model.predict_proba(X)[:, 1], model.coef_[0]
    assert np.isclose(value(right(cost), y_i=y, phat_i=p), metrics.log_loss(y, p, normalize=False))
    g = value(right(slopes[0]), phat_i=p[:, None], y_i=y[:, None], x_i=X)
    lam = value(right(inverse), C=0.5)
    assert np.allclose(value(step, eta=1, lam=lam, w=weights, g=g), weights, atol=1e-5)


def test_bias_and_variance():
    (whole,) = maths("Bias², variance, noise")
    fits, noise = np.array([[0.2], [1.0], [2.7]]), np.array([-0.4, 0.4])
    given = {"g": fits, "m": fits.mean(), "f": 0.5, "y": 0.5 + noise, "s": noise.std()}
    averaged = re.sub(
        r"\\mathbb E\[(.*?)\]",
        lambda inside: f"{value(inside[1], **given).mean():.12f}",
        whole.replace(r"\bar g", "m"),
    )
    assert np.isclose(*(value(side, **given) for side in averaged.split(" = ")))


def test_the_kkt_conditions():
    balance, feasible, sign, slackness = maths("KKT conditions")
    assert (feasible, sign) == (r"g \le h", r"\mu \ge 0")
    x, mu = symbols("x mu")
    balance = balance.replace(r"\nabla f", "2x").replace(r"\nabla g", "1")
    for h in (-1, 1):  # the lowest x² with x ≤ h
        found = sp.solve([parse(f.removesuffix(" = 0"), g=x, h=h) for f in (balance, slackness)])
        assert [s[x] for s in found if s[x] <= h and s[mu] >= 0] == [min(h, 0)]


def test_the_hard_margin():
    apart = X + 4 * y[:, None]
    model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(apart, y)
    z, norm = model.decision_function(apart), np.linalg.norm(model.coef_)
    (distance, width), (objective, rule) = maths("Distance, width"), maths("Hard margin")
    distances = value(distance, z=z, norm_w=norm)
    feet = apart - np.outer(distances, model.coef_ / norm)
    assert np.allclose(model.decision_function(feet), 0)
    assert np.isclose(value(width, norm_w=norm), distances[y == 1].min() - distances[y == 0].max())
    left, least = rule.split(r" \ge ")
    assert np.isclose(value(left, t_i=t, z_i=z).min(), float(least))
    assert np.isclose(value(objective, norm_w=norm), np.abs(model.dual_coef_).sum() / 2)


def test_the_soft_margin_meets_its_dual():
    model, alpha = SVC(kernel="linear", C=2, tol=1e-9).fit(X, y), np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    z, w = model.decision_function(X), model.coef_[0]
    (primal, slack), (dual, balance, box) = maths("Soft margin"), maths("Dual")
    xi = np.maximum(0, value(re.fullmatch(r"\\xi_i = \\max\(0, (.*)\)", slack)[1], t_i=t, z_i=z))
    given = {"alpha_i": alpha, "t_i": t, "alpha_j": alpha[:, None], "t_j": t[:, None], "K": X @ X.T}
    first, second = dual.replace("K(x^{(i)}, x^{(j)})", "K").split(" - ")
    best = value(first, **given) - value(second, **given)
    assert np.isclose(value(primal, norm_w=np.linalg.norm(w), C=2, xi_i=xi), best, rtol=1e-5)
    assert np.isclose(value(balance.removesuffix(" = 0"), **given), 0)
    assert box == r"0 \le \alpha_i \le C" and (alpha.min(), alpha.max()) == (0, 2)

    score, weights = map(right, maths("Kernel score"))
    given = {"alpha_i": alpha[:, None], "t_i": t[:, None], "K": X @ X.T, "x_i": X}
    summed, intercept = score.replace("K(x^{(i)}, x)", "K").split(" + ")
    assert np.allclose(value(summed, **given) + value(intercept, b=model.intercept_), z)
    assert np.allclose(value(weights, **given), w)


def test_the_counts_of_models():
    for count, scheme in zip(maths("Many classes"), (OneVsRestClassifier, OneVsOneClassifier)):
        assert value(count, M=4) == len(scheme(SVC()).fit(X, np.arange(20) % 4).estimators_)


def test_kernels_and_distances():
    given = {"u": X @ X.T, "norm_v": metrics.pairwise_distances(X), "r": 2, "d": 3, "gamma": 0.7}
    settings = [{}, {"gamma": 1, "coef0": 2, "degree": 3}, {"gamma": 0.7}]
    for latex, name, more in zip(
        maths("Kernels"), ("linear", "poly", "rbf"), settings, strict=True
    ):
        G = value(latex.replace(r"x \cdot x'", "u").replace("x - x'", "v"), **given)
        assert np.allclose(G, metrics.pairwise_kernels(X, metric=name, **more))

    solution, score = map(right, maths("Kernel ridge"))
    a = np.linalg.solve(value(solution.removesuffix("^{-1} y"), G=G, lam=0.3, I=np.eye(20)), y)
    ridge = KernelRidge(alpha=0.3, kernel="rbf", gamma=0.7).fit(X, y)
    assert np.allclose(
        value(score.replace("K(x^{(i)}, x)", "K"), a_i=a[:, None], K=G), ridge.predict(X)
    )

    (distance,) = maths("Minkowski distance")
    summed, root = re.fullmatch(r"\((.*)\)(.*)", distance).groups()
    total = value(summed.replace(r"\lvert x_j - x_j'\rvert", "v"), v=np.abs(X[0] - X[1]), p=1.5)
    wanted = metrics.pairwise_distances(X[:2], metric="minkowski", p=1.5)[0, 1]
    assert np.isclose(value(f"S{root}", S=total, p=1.5), wanted)


def test_the_metrics():
    called = X[:, 0] > -0.5
    _, v, u, a = metrics.confusion_matrix(y, called).ravel()
    scores = metrics.recall_score, metrics.precision_score, metrics.f1_score
    for latex, score in zip(maths("Recall, precision, F1"), scores, strict=True):
        latex = latex.replace("TP", "a").replace("FN", "u").replace("FP", "v")
        assert u != v and np.isclose(value(latex, a=a, u=u, v=v), score(y, called))


def test_the_threshold_and_the_prevalence():
    a, b = symbols("a b")
    tau = parse(right(maths("Cheapest threshold")[0]).replace("c_+", "a").replace("c_-", "b"))
    assert is_zero(a * (1 - tau) - b * tau)  # an alarm and silence cost the same

    rare, called = np.arange(20) % 4 == 1, X[:, 0] > 0
    latex = maths("Precision at prevalence π")[0].replace("FPR", "f").replace(r"\pi", "s")
    latex = latex.replace(r"\mathrm{recall}", "R")
    found = value(latex, s=rare.mean(), R=called[rare].mean(), f=called[~rare].mean())
    assert 0 < found < 1 and np.isclose(found, metrics.precision_score(rare, called))


def test_softmax():
    three = np.arange(20) % 3
    model = LogisticRegression(C=2, tol=1e-12).fit(X, three)
    z, (share, slope) = model.decision_function(X).T, map(right, maths("Softmax"))
    p = value(share, z_k=z, z_j=z).T
    assert np.allclose(p, model.predict_proba(X))
    rows = {"phat_ik": p[:, :, None], "y_ik": np.eye(3)[three, :, None], "x_i": X[:, None]}
    assert np.allclose(value(slope, **rows), -model.coef_ / 2, atol=1e-5)


def test_newtons_step():
    step, entry = map(right, maths("Newton's step"))
    assert step == r"\theta - H^{-1} \nabla J"
    theta = np.zeros(3)
    for _ in range(7):
        p = 1 / (1 + np.exp(-X @ theta))
        H = value(entry, phat_i=p[:, None, None], x_ij=X[:, :, None], x_il=X[:, None])
        theta -= np.linalg.solve(H, X.T @ (p - y))
    model = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-12).fit(X, y)
    assert np.allclose(theta, model.coef_[0], atol=1e-5)


def test_the_l1_step_leaves_the_optimum_where_it_is():
    _, step, soft = maths("L1 penalty")
    settings = {"l1_ratio": 1, "solver": "liblinear", "fit_intercept": False, "tol": 1e-10}
    model = LogisticRegression(C=0.3, random_state=0, **settings).fit(X, y)
    w, g = model.coef_[0], X.T @ (model.predict_proba(X)[:, 1] - y)
    inside = re.search(r"soft\}\((.*)\)", step)[1].replace(r"\nabla_w J", "g").split(", ")
    v, lam = (value(latex, w=w, g=g, eta=0.1, lam=1 / 0.3) for latex in inside)
    size = re.fullmatch(r"\\mathrm\{sign\}\(v\) \\max\(0, (.*)\)", right(soft))[1]
    size = value(size.replace(r"\lvert v\rvert", "a"), a=np.abs(v), lam=lam)
    assert 0 < np.count_nonzero(w) < 3 and np.allclose(np.sign(v) * size.clip(0), w, atol=1e-6)


def test_trees():
    gini, gain, _ = (latex.replace(r"\mathrm{impurity}", "H") for latex in maths("Gini, gain"))
    tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y).tree_
    H = value(right(gini).replace(r"\sum_k", r"\sum_j"), phat_k=tree.value[:, 0].T)
    assert np.allclose(H, tree.impurity)
    found = value(gain, H=H[0], H_L=H[1], H_R=H[2], a=tree.n_node_samples[1] / 20)
    assert np.isclose(found, tree.compute_feature_importances(normalize=False).sum())

    covariance = 3 * (0.4 + 0.6 * np.eye(7))
    variance = maths("Variance of an average")[0].replace(r"n_\mathrm{trees}", "n")
    assert np.isclose(value(variance, rho=0.4, v=3, n=7), covariance.mean())


def test_the_bounds_on_one_neighbour():
    floor, bounds = maths("Bayes error, 1-NN")
    assert right(floor) == r"\mathbb E[\min(P, 1 - P)]"
    low, _, high = bounds.replace("R^*", "R").split(r" \le ")
    for P in (np.linspace(0, 1, 50), np.array([0, 0.5, 1]), np.array([0.2, 0.8])):
        R, one = np.minimum(P, 1 - P).mean(), (2 * P * (1 - P)).mean()
        assert value(low, R=R) - 1e-12 <= one <= value(high, R=R) + 1e-12
    assert np.isclose(one, value(high, R=R))
