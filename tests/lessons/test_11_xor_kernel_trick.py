from itertools import product
from math import comb

import numpy as np
import pytest
import sympy as sp
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.algorithms import feature_maps
from chapter3lib.exercises import xor_kernel_trick as exercises
from chapter3lib.panels import xor_kernel_trick as panels
from tests.formulas import is_zero, parse, symbols

xor = c3.datasets.xor()
x1, x2, u1, u2, w1, w2, w3, b = symbols("x_1 x_2 u_1 u_2 w_1 w_2 w_3 b")


def separable(P, t):
    A = -np.array(t)[:, None] * np.c_[P, np.ones(len(P))]
    return c3.solve_lp(np.zeros(A.shape[1]), A, -np.ones(len(P))).status == "optimal"


@pytest.fixture(scope="module")
def lifting():
    return panels.lifting()


def test_the_gates(says, read):
    panel = panels.gates()
    for gate, offset in (("AND", -0.7), ("OR", 0.7)):
        assert read(panel, gate=gate, angle=45, b=offset)["right"] == "4 of 4"
        says(f"$b = {offset}$ solves {gate}")
    says(f"the best result is {read(panel, gate='XOR', angle=45, b=0.7)['right']}")
    t = [-1, 1, 1, -1]
    assert not separable(panels.SQUARE, t)
    assert not separable(feature_maps.radial_lift(panels.SQUARE), t)
    assert separable(feature_maps.product_lift(panels.SQUARE), t)
    assert set(feature_maps.radial_lift(panels.SQUARE)[:, 2]) == {2}


def test_which_height_suits_which_data(says, lifting):
    shown = {}
    heights = {"none": (0, panels.BOWL), "x_2^2$": (1, panels.BOWL), "x_1x_2$": (1, panels.SADDLE)}
    for data, (name, (lift, third)) in product(("Rings", "XOR"), heights.items()):
        lifting.set(data=data, lift=lift, third=third, C=100)
        numbers = lifting.readout.numbers
        suits = (name, data) in [("x_2^2$", "Rings"), ("x_1x_2$", "XOR")]
        assert numbers["separable (LP)"] == ("yes" if suits else "no")
        shown[name, data] = numbers["training accuracy"]
    for name in heights:
        says(f"{name} | {shown[name, 'Rings']} | {shown[name, 'XOR']} |")
    says(f"goes from {shown['none', 'Rings']} to {shown['x_2^2$', 'Rings']}", "one error")
    says(f"so the training accuracy is {shown['x_1x_2$', 'XOR']}")
    assert round(200 * (1 - float(shown["x_1x_2$", "XOR"]))) == 1
    P = feature_maps.product_lift(xor.X)
    assert np.all((P[:, 2] < 0) == xor.y)
    hard, soft = (c3.SVC(kernel="linear", C=C).fit(P, xor.y) for C in (np.inf, 100))
    assert np.linalg.norm(hard.coef_) > 2 * np.linalg.norm(soft.coef_)


def test_the_bowl_gives_xor_less_slack_and_more_errors():
    t, slack, errors = 2 * xor.y - 1, [], []
    for P in (xor.X, feature_maps.radial_lift(xor.X)):
        tz = t * SVC(kernel="linear", C=100).fit(P, xor.y).decision_function(P)
        slack.append(np.maximum(0, 1 - tz).sum())
        errors.append(np.sum(tz < 0))
    assert slack[1] < slack[0]
    assert errors[1] > errors[0]


def test_more_lift_buys_width_and_the_view_costs_no_fit(says, lifting, monkeypatch):
    panel, widths = lifting, []
    for lift in (0.02, 1):
        panel.set(data="Rings", third=panels.BOWL, lift=lift)
        assert panel.readout.numbers["separable (LP)"] == "yes"
        widths.append(panel.readout.numbers["width 2/‖w‖"])
    says("yes already at a lift of 0.02", "only {}, against {} at".format(*widths))
    # More lift does not always widen it: at C = 1, the height must first become worth using.
    rings = c3.datasets.rings()
    arrays = rings.X, rings.y, rings.X_test, rings.y_test
    low, high = (panels.fit_lifted(*arrays, h, panels.BOWL, 1)[0][1] for h in (0.02, 1))
    assert np.linalg.norm(low.coef_) < np.linalg.norm(high.coef_)
    monkeypatch.setattr(SVC, "fit", lambda *_: pytest.fail("The view was refitted."))
    panel.set(turn=0, tilt=90)
    assert panels.Camera(None, 0, 90).screen == pytest.approx(np.eye(3, 2))


@pytest.mark.parametrize("third", panels.LIFTS)
def test_the_drawn_cut_lies_in_the_drawn_plane(third, lifting, monkeypatch):
    planes, cuts = [], []
    monkeypatch.setattr(panels.Camera, "plane", lambda _, *plane: planes.append(plane))
    monkeypatch.setattr(
        panels.Camera, "line", lambda _, P, **look: look["zorder"] == 3.5 and cuts.append(P)
    )
    lifting.set(data="Rings", lift=1, third=third)
    normal, offset = planes[-1]
    assert np.nanmax(np.abs(cuts[-1] @ normal + offset)) < 1e-3 * np.linalg.norm(normal)
    assert panels.section(normal, offset) @ normal == pytest.approx(-offset)


@pytest.mark.thorough
def test_the_cut_of_the_bowl_is_a_circle(formula):
    z = formula("w_1x_1 + w_2x_2 + w_3h + b", h=x1**2 + x2**2)
    left = formula(r"\left(x_1 + \frac{w_1}{2w_3}\right)^2 + \left(x_2 + \frac{w_2}{2w_3}\right)^2")
    right = formula(r"\frac{w_1^2 + w_2^2}{4w_3^2} - \frac{b}{w_3}")
    assert is_zero(left - right - z / w3)


@pytest.mark.thorough
def test_the_quadratic_kernel(holds, formula, says):
    chain = (
        r"(x_1x'_1 + x_2x'_2)^2 &= x_1^2{x'_1}^2 + 2x_1x'_1x_2x'_2 + x_2^2{x'_2}^2 \\ "
        r"&= (x_1^2)({x'_1}^2) + (\sqrt{2}\,x_1x_2)(\sqrt{2}\,x'_1x'_2) + (x_2^2)({x'_2}^2)"
    )
    says(chain)
    K, *steps = map(parse, chain.replace("x'", "u").split("="))  # the parser knows no primes
    assert [is_zero(K - step) for step in steps] == [True, True]

    def dot(features):
        return sum(f * f.subs({x1: u1, x2: u2}) for f in map(formula, features))

    three = ["x_1^2", r"\sqrt{2}\,x_1x_2", "x_2^2"]
    says(r"\phi(x) = (" + r",\ ".join(three) + ")")
    assert is_zero(K - dot(three))
    shifted = holds("(u + r)^2 = u^2 + 2ru + r^2", u=x1 * u1 + x2 * u2)
    assert is_zero(shifted - dot([*three, r"\sqrt{2r}\,x_1", r"\sqrt{2r}\,x_2", "r"]))


def test_the_two_routes_agree(says, read):
    panel = panels.two_routes()
    assert read(panel)["features in φ"] == "3"
    says(f"there are {read(panel, r=1)['features in φ']} features")
    says(f"the long way has {read(panel, r=1, d=4)['features in φ']} terms")
    for d, r in product((1, 3, 4), (0, 0.7)):
        shown = read(panel, d=d, r=r, x=(-2.34567, 0.41234))
        theirs = eval(panel.readout.code, {"polynomial_kernel": polynomial_kernel}).item()
        assert shown["φ(x)·φ(x′)"] == shown["(x·x′ + r)ᵈ"] == f"{theirs:.3f}"


def test_the_number_of_features(says):
    count = feature_maps.feature_count(100, 5, r=1)
    assert count == comb(105, 5)
    says(
        f"give {count:,} products",
        f"all {count:,} features",
        f"would fill {1000 * 8 * count / 1e9:.0f} GB",
    )


def test_a_larger_c_narrows_the_gap_to_the_saddle(says):
    model = c3.SVC(kernel="poly", degree=2, gamma=1, coef0=0, C=100).fit(xor.X, xor.y)
    says(f"at $C = 100$ it reaches {model.score(xor.X_test, xor.y_test):.2f}.")


def test_scikit_learns_defaults(says):
    default = SVC(kernel="poly").fit(xor.X, xor.y)
    spelt = SVC(kernel="poly", degree=3, coef0=0, gamma=1 / (2 * xor.X.var())).fit(xor.X, xor.y)
    assert default.decision_function(xor.X) == pytest.approx(spelt.decision_function(xor.X))
    says(f"the test accuracy is {default.score(xor.X_test, xor.y_test):.2f} on XOR")
    z = default.decision_function(xor.X) - default.intercept_
    assert default.decision_function(-xor.X) - default.intercept_ == pytest.approx(-z)
    assert SVC(kernel="poly", degree=4).fit(xor.X, xor.y).score(xor.X_test, xor.y_test) > 0.8
    assert polynomial_kernel(xor.X) == pytest.approx((xor.X @ xor.X.T / 2 + 1) ** 3)


def test_the_exercises():
    X = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])
    for height in (exercises.turned.answer, *exercises.turned.mistakes.values()):
        P = np.c_[X, eval(height, {"x1": X[:, 0], "x2": X[:, 1]})]
        assert separable(P, [1, 1, -1, -1]) == (height == exercises.turned.answer)
    assert [sp.expand(s) for s in exercises.diagonals.answer(w1, w2, b)] == [2 * b, 2 * b]
    X = np.random.RandomState(1).randn(4, 3)
    P = exercises.phi.answer(X)
    assert pytest.approx((X @ X.T) ** 2) == P @ P.T
    nine = exercises.phi.check(lambda X: np.array([np.outer(x, x).ravel() for x in X]))
    assert nine.status == "right"
    assert feature_maps.feature_count(20, 3, r=1) == 1771


def test_a_solver_that_cannot_decide_is_reported_not_raised(monkeypatch):
    def undecided(*_):
        raise ArithmeticError

    monkeypatch.setattr(c3, "solve_lp", undecided)
    assert panels.separable(7 * panels.SQUARE, np.array([0, 1, 1, 0])) == "too close to call"


@pytest.mark.thorough
def test_which_heights_cure_the_four_corners(says):
    says("a feature works if its mean is different for the two classes", r"\max(x_1, x_2)")
    t = np.array([-1, 1, 1, -1])
    for h in product((-1, 0, 2), repeat=4):
        assert separable(np.c_[panels.SQUARE, h], t) == (t @ h != 0)
    assert separable(np.c_[panels.SQUARE, panels.SQUARE.max(axis=1)], t)


def test_rings_off_the_origin_need_the_linear_terms(says):
    says("Rings that lie well away from it need the terms in $x_1$ and $x_2$")
    rings = c3.datasets.rings()
    without, with_them = (
        SVC(kernel="poly", degree=2, gamma=1, coef0=r).fit(rings.X + 1, rings.y) for r in (0, 1)
    )
    assert without.score(rings.X + 1, rings.y) < 0.9 and with_them.score(rings.X + 1, rings.y) == 1
    assert not separable(feature_maps.polynomial_map(rings.X + 1, 2), rings.t)
    assert separable(feature_maps.polynomial_map(rings.X + 0.05, 2), rings.t)


@pytest.mark.parametrize("d, r", list(product((1, 2, 3, 4), (0, 0.5))))
def test_which_monomials_the_kernel_holds(d, r):
    terms = sp.Poly((x1 * u1 + x2 * u2 + sp.nsimplify(r)) ** d, x1, x2).monoms()
    wanted = {(j, k) for j in range(d + 1) for k in range(d + 1 - j) if r or j + k == d}
    assert set(terms) == wanted == set(map(tuple, feature_maps.monomials(2, d, r)))


def test_heights_that_a_learner_might_type():
    for right in ("x1**2-x2**2", "X1^2 - X2^2", "x₁² − x₂²", "x_1^2 - x_2^2", "(x1-x2)(x1+x2)"):
        assert exercises.turned.check(right).status == "right"
    assert exercises.turned.check("x2**2 - x1**2").status == "right"  # the same saddle, upside down
    for other in ("x1**2", "abs(x1) - abs(x2)", "x1**4 - x2**4"):
        assert "does separate them, but" in repr(exercises.turned.check(other))
    for wrong in ("x1*x2", "x1**2+x2**2", "x1-x2", "x1*2 - x2*2", "(x1 - x2)**2", "saddle", 3, ""):
        feedback = exercises.turned.check(wrong)
        assert feedback.status == "wrong" and "does separate" not in repr(feedback)


def test_functions_that_a_learner_might_write():
    def features(weight=2**0.5, product=np.multiply, m=3, dtype=float):
        def phi(X):
            pairs = [(j, k) for j in range(m) for k in range(j, m)]
            columns = [product(X[:, j], X[:, k]) * (1 if j == k else weight) for j, k in pairs]
            return np.transpose(columns).astype(dtype or X.dtype).tolist()

        return exercises.phi.check(phi).status

    assert features() == features(1.414) == features(-(2**0.5)) == "right"
    assert features(1.4) == features(m=2) == features(dtype=None) == "wrong"
    assert features(product=lambda a, b: abs(a * b)) == "wrong"

    def root_of_the_gram_matrix(X):
        values, vectors = np.linalg.eigh((X @ X.T) ** 2)
        return vectors * np.sqrt(values.clip(0))

    assert "that point alone" in repr(exercises.phi.check(root_of_the_gram_matrix))
    assert exercises.diagonals.check(lambda w1, w2, b: [2 * b, b + b]).status == "right"
    for wrong in (
        lambda w1, w2, b: (2 * b, 2 * (w1 + w2 + b)),
        lambda w1, w2, b: (2 * abs(b),) * 2,
    ):
        assert exercises.diagonals.check(wrong).status == "wrong"


def test_the_suggested_edit(edited, read, says):
    fit = edited("x1**2 + x2**2", "abs(x1) + abs(x2)", SVC=SVC, separable=panels.separable)
    panel = panels.lifting(fit=fit)
    says(f"The training accuracy is still {read(panel, lift=1)['training accuracy']}.")
    assert panel.readout.code.endswith(".fit(phi(X), y)")
    assert "your feature" in [text.get_text() for text in panel.canvas.scene[0].texts]


@pytest.mark.thorough
def test_other_edits_are_drawn(edited):
    names = {"SVC": SVC, "separable": panels.separable}
    other = edited('SVC(kernel="linear", C=C)', "c3.LogisticRegression(C=C)", **names)
    fourth = edited("lift * h]", "lift * h, x1 * x2]", **names)

    def scaled(X, y):
        phi = feature_maps.radial_lift
        return (phi, make_pipeline(StandardScaler(), SVC()).fit(phi(X), y)), {"rows": len(y)}

    for fit, start in [(other, "c3.LogisticRegression("), (fourth, "SVC("), (scaled, "make_pipe")]:
        panel = panels.lifting(fit=fit)
        panel.set(lift=1)
        assert not panel.message and panel.readout.code.startswith(start)


def test_four_points_by_hand(says):
    for u, v in panels.SQUARE:
        t = 1 if (u > 0) != (v > 0) else -1
        says(f"| $({u:g}, {v:g})$ | " + f"{t:+} | {u * v:g} |".replace("-", "−"))
        assert t * -(u * v) > 0


def test_a_score_from_dot_products_by_hand(says, holds):
    x, t = np.array([-1.0, 0, 1]), np.array([1, -1, 1])
    P, new = np.c_[x, x**2], np.array([2, 4])
    model = c3.SVC(kernel="linear", C=10, tol=1e-9).fit(P, t)
    alpha = np.abs(model.dual_coef_[0][model.support_.argsort()]).round(6)
    for row, label, a in zip(P, t, alpha):
        start = f"| {row[0]:g} | {label:+} | {a:g} |".replace("-", "−")
        says(start + " $({:g}, {:g})$ | $({:zg}, {:zg})$ |".format(*row, *a * label * row))
    says("$w = ({:zg}, {:g})$".format(*model.coef_[0].round(6)), f"$b = {model.intercept_[0]:.0f}$")
    says("The results are {:g}, {:g} and {:g}.".format(*P @ new))
    assert model.decision_function([new]) == pytest.approx(7)
    says(r"z = 0 \cdot 2 + 2 \cdot 4 - 1 = 7")
    holds(r"1 \cdot 2 - 2 \cdot 0 + 1 \cdot 6 - 1 = 7")


def test_both_ways_by_hand(says, holds):
    says("$x = (1, 2)$ and $x' = (3, 1)$", r"$(1,\ 2\sqrt2,\ 4)$ and $(9,\ 3\sqrt2,\ 1)$")
    first, second = feature_maps.polynomial_map(np.array([[1.0, 2], [3, 1]]), 2)
    assert np.r_[first, second] == pytest.approx([1, 2 * 2**0.5, 4, 9, 3 * 2**0.5, 1])
    says("its three terms were {:.0f}, {:.0f} and {:.0f}".format(*first * second))
    assert holds("9 + 12 + 4 = 25") == holds(r"1 \cdot 3 + 2 \cdot 1 = 5") ** 2
