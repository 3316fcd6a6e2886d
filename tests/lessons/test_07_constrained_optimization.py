import numpy as np
import pytest
import sympy as sp

import chapter3lib as c3
from chapter3lib.algorithms.programs.conjugate_gradient import conjugate_gradient_steps
from chapter3lib.algorithms.programs.problem import checked
from chapter3lib.exercises import constrained_optimization as exercises
from chapter3lib.panels.constrained_optimization import panels
from tests.formulas import symbols

Q, c = np.eye(2), np.array([-2.0, -1])


def test_the_optimum_jumps_between_corners(says, read):
    panel = panels.corners()
    at = {a: read(panel, angle=a)["optimum x*"] for a in (0, 18, 19, 63, 64, 90)}
    assert (at[0], at[19], at[64]) == (at[18], at[63], at[90])
    says(f"from {at[18]} to {at[19]} between 18° and 19°, and on to {at[64]} between 63° and 64°")
    steep, shallow = np.degrees(np.arctan2(panels.A[:2, 1], panels.A[:2, 0]))
    says(f"At {shallow:.1f}° and {steep:.1f}°")


def test_bowl_trough_and_saddle(read):
    panel = panels.curvature()
    assert read(panel, q=0.5)["lowest points"] == "one"
    for q, shape in ((0.5, "bowl"), (0, "trough"), (-0.5, "saddle")):
        assert read(panel, q=q)["shape"] == shape
        assert eval(panel.readout.code) == pytest.approx([q, 1])


def test_the_algebra(holds, says):
    x, mu, x1, x2 = symbols("x mu x_1 x_2")
    f = holds(
        r"\tfrac12(x_1 - 2)^2 + \tfrac12(x_2 - 1)^2 "
        r"= \tfrac12(x_1^2 + x_2^2) - 2x_1 - x_2 + \tfrac52"
    )
    L = f + mu * (x1 + x2 - 1)
    holds(r"x_1 - 2 + \mu = 0", mu=sp.solve(L.diff(x1), mu)[0])
    holds(r"x_2 - 1 + \mu = 0", mu=sp.solve(L.diff(x2), mu)[0])
    valley = holds(r"x^2 + \mu(x + 1) = (x + \tfrac{\mu}{2})^2 + \mu - \tfrac{\mu^2}{4}")
    holds(r"x = -\mu/2", x=sp.solve(valley.diff(x), x)[0])
    says(rf"At $\mu = {sp.solve(valley.diff(x).subs(x, -1))[0]}$ the Lagrangian is lowest exactly")
    says(rf"demands $\mu = {sp.solve((x**2 - mu * (x + 1)).diff(x).subs(x, -1))[0]}$")


def test_only_slackness_catches_the_impostor(says):
    says(r"the point $(0, -1)$ with $\mu = 2$")
    residuals = checked(Q, c, [[1, 1]], [1]).kkt_residuals(np.array([0, -1]), np.array([2]))
    assert [name for name, size in residuals.items() if size] == ["slackness"]


@pytest.fixture(scope="module")
def price():
    return panels.price()


def test_the_price(says, read, price):
    shown = [read(price, h=h) for h in (0, 1, 2, 4)]
    says("is {:g}, {:g}, {:g} and {:g}.".format(*(float(s["multiplier μ"]) for s in shown)))
    assert all(list(s.values())[2:] == ["0.000"] * 4 for s in shown)
    for h, cost in price.canvas.figure.axes[1].lines[0].get_xydata()[::11]:
        best = c3.solve_qp(Q, c, [[1, 1]], [h])
        assert best.objective + 2.5 == pytest.approx(cost, abs=1e-9)
        assert best.multipliers[0] == pytest.approx(exercises.multiplier.answer(h), abs=1e-9)
    assert read(price, h=3)["multiplier μ"] == "0.00" and "= 0.00" in price.readout.note


def test_a_shifted_trial_point_fails(read, price):
    for shift, also in ((-0.3, set()), (0.3, {"feasibility"})):
        residuals = list(read(price, shift=shift).items())[2:]
        failed = {name for name, size in residuals if float(size)}
        assert failed == {"stationarity", "slackness"} | also


def test_the_quadratic_form_written_out(formula):
    a, b, d, *x = symbols("Q_11 Q_12 Q_22 x_1 x_2")
    shown = formula(r"Q_{11}x_1^2 + 2Q_{12}x_1x_2 + Q_{22}x_2^2")
    assert sp.expand(shown - sp.Matrix(x).dot(sp.Matrix([[a, b], [b, d]]) * sp.Matrix(x))) == 0


def room(run, points):
    return (run.problem.h - points @ run.problem.A.T).min(axis=-1)


def test_simplex_keeps_to_the_edges(says):
    run = panels.run("LP: simplex")
    assert run.path == pytest.approx(panels.FIELD[: len(run.path)])
    assert run.path[-1] == pytest.approx(run.optimum)
    says(f"on the optimum in {len(run.path) - 1} steps")


@pytest.mark.parametrize("kind", ["LP", "QP"])
def test_interior_point_and_ellipsoid(says, kind):
    run = panels.run(f"{kind}: interior point")
    assert room(run, run.path[:8]).min() > 0 and room(run, run.path).min() > -1e-9
    run = panels.run(f"{kind}: ellipsoid")
    assert room(run, run.path).min() < 0 < room(run, run.path).max()
    for x, B in zip(run.path, run.ellipsoids):
        assert np.linalg.norm(np.linalg.solve(B, run.optimum - x)) <= 1
    areas = np.linalg.det(run.ellipsoids)
    says(*(f"has {share:.0%} of the area" for share in areas[1:] / areas[:-1]))


def test_conjugate_gradient_ignores_the_constraints(says):
    run = panels.run("QP: conjugate gradient")
    says(f"stops after {len(run.path) - 1} steps")
    assert run.path[-1] == pytest.approx(panels.CENTRE) and room(run, run.path[-1]) < 0
    assert room(run, run.optimum) == pytest.approx(0, abs=1e-9)
    assert np.linalg.norm(panels.FIELD - run.optimum, axis=1).min() > 0.3
    *_, end = conjugate_gradient_steps(Q, c, np.zeros(2))
    says("returns the infeasible ({:g}, {:g})".format(*end))


def test_the_exercises():
    assert c3.solve_qp(Q, c, [[2, 2]], [2]).multipliers == pytest.approx(exercises.rescaled.answer)
    broken = []
    for *program, x, mu in exercises.kkt_residuals.cases():
        residuals = exercises.kkt_residuals.answer(*program, x, mu)
        assert residuals == pytest.approx(tuple(checked(*program).kkt_residuals(x, mu).values()))
        broken.append(np.flatnonzero(residuals).tolist())
    assert broken[:6] == [[], [0], [1], [2], [3], [0, 1, 2, 3]]


def test_the_valleys_dual(holds, says):
    x, mu = symbols("x mu")
    L = x**2 + mu * (x + 1)
    D = holds(r"D(\mu) = \mu - \mu^2/4", D=L.subs(x, sp.solve(L.diff(x), x)[0]) / mu)
    (best,) = sp.solve(D.diff(mu))
    says(f"$D({best}) = {D.subs(mu, best)} = f(-1)$")


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(8))
def test_duality_and_prices_in_other_QPs(seed):
    random = np.random.RandomState(seed)
    B, A, c, h = random.randn(3, 3), random.randn(5, 3), 4 * random.randn(3), random.rand(5)
    Q = B @ B.T + np.eye(3) / 10
    best = c3.solve_qp(Q, c, A, h)

    def D(mu):
        x = np.linalg.solve(Q, -c - A.T @ mu)
        return x @ Q @ x / 2 + c @ x + mu @ (A @ x - h)

    assert max(D(mu) for mu in random.exponential(size=(50, 5))) <= best.objective
    assert D(best.multipliers) == pytest.approx(best.objective)
    extra = [c3.solve_qp(Q, c, A, h - 1e-6 * row).objective - best.objective for row in np.eye(5)]
    assert np.array(extra) / 1e-6 == pytest.approx(best.multipliers, rel=1e-3, abs=1e-3)


def test_strong_duality_can_fail():
    """Minimize x³ on −1 ≤ x ≤ 1. Far to the left no fine makes up for the cube, so D = −∞."""
    x, mu, nu = symbols("x mu nu")
    assert sp.limit(x**3 + mu * (-x - 1) + nu * (x - 1), x, -sp.oo) == -sp.oo


def test_a_constraint_listed_twice_costs_more_than_its_multiplier(says):
    best, tighter = (c3.solve_qp(Q, c, [[1, 1], [1, 1]], [h, 1]) for h in (1, 0.999))
    assert (tighter.objective - best.objective) / 0.001 > 1.9 * best.multipliers.min()
    says("listed twice, the minimum can rise faster")


def test_with_two_active_constraints_no_gradient_is_opposite(says):
    best = c3.solve_qp(Q, c, np.eye(2), [0, 0])
    assert best.multipliers == pytest.approx([2, 1])  # −∇f lies between the two ∇g
    says("When a single constraint is active")


def test_other_answers():
    for mu in ("1/2", "a half", np.array([0.5])):
        assert exercises.rescaled.check(mu).status == "right"
    assert exercises.rescaled.check(-0.5).status == "wrong"
    for answer, status in (
        (lambda h: 1.5 - h / 2 if h < 3 else 0, "right"),
        (lambda h: (abs(3 - h) + 3 - h) / 4, "right"),
        (lambda h: np.clip((3 - h) / 2, 0, 10), "wrong"),
        (lambda h: max(0, (3 - abs(h)) / 2), "wrong"),
        (lambda h: (3 - h) / 2 if h <= 2.5 else 0, "wrong"),
    ):
        assert exercises.multiplier.check(answer).status == status


@pytest.mark.parametrize(
    "place, formula, status",
    [
        (0, "np.linalg.norm(x @ Q + c + mu @ A, np.inf)", "right"),
        (1, "max(0, *(A @ x - h))", "right"),
        (2, "-min(0, mu.min())", "right"),
        (0, "abs(np.diag(Q) * x + c + A.T @ mu).max()", "wrong"),
        (0, "abs(Q @ x + c + A.T @ mu)[:2].max()", "wrong"),
        (1, "np.maximum(A @ x - h, 0).sum()", "wrong"),
        (1, "abs((A @ x - h).max())", "wrong"),
        (2, "np.maximum(-mu, 0).sum()", "wrong"),
        (2, "abs(mu.min())", "wrong"),
        (3, "abs((mu * (A @ x - h)).max())", "wrong"),
        (3, "abs((mu * (A @ x - h)).min())", "wrong"),
        (3, "(mu * abs(A @ x - h)).max()", "wrong"),
        (3, "(abs(mu) * np.maximum(h - A @ x, 0)).max()", "wrong"),
    ],
)
def test_other_residuals(place, formula, status):
    def answer(Q, c, A, h, x, mu):
        residuals = list(exercises.kkt_residuals.answer(Q, c, A, h, x, mu))
        residuals[place] = eval(formula)
        return residuals

    assert exercises.kkt_residuals.check(answer).status == status


def test_the_right_multipliers_make_an_LPs_lagrangian_constant(says):
    profit = np.array([-1, -1])
    best = c3.solve_lp(profit, panels.A, [4, 6, 0, 0])
    assert profit + panels.A.T @ best.multipliers == pytest.approx([0, 0], abs=1e-9)
    says(r"In an LP, these multipliers make $\mathcal{L}$ the same at every $x$")


def test_a_sharp_bowl_charges_more_than_the_price():
    best, tighter = (c3.solve_qp([[1000]], [-5003], [[1]], [h]) for h in (5, 4.99))
    assert best.multipliers == pytest.approx([3])
    assert tighter.objective - best.objective == pytest.approx(0.08)
    assert "A sharply curved objective rises more" in exercises.quiz.markdown


def test_the_table_of_multipliers(says):
    x = np.linspace(-3, 3, 61)
    for mu, verdict in {
        0: "not feasible",
        2: "the optimum",
        4: "feasible, but not the best",
    }.items():
        L = x**2 + mu * (x + 1)
        says(f"| {mu} | {x[L.argmin()]:zg} | {verdict} | {L.min():zg} |".replace("-", "−"))


def test_the_points_tried_by_hand(says):
    points = np.array([[0, 1], [1, 0], [2, -1]])
    first, second, third = np.sum((points + c) ** 2, axis=1) / 2
    says(f"objective is {first:g}, at $(1, 0)$ it is {second:g}, and at $(2, -1)$ it is {third:g}")
    for x in points[:2]:
        says(r"At $({}, {})$, $-\nabla f = ({:zg}, {:zg})$".format(*x, *-(Q @ x + c)))
    says("The plan $(2, 0)$ is feasible", "it breaks the second constraint")
    assert np.all(panels.A @ [2, 0] <= panels.H)
    assert np.flatnonzero(panels.A @ [2, 1] > panels.H).tolist() == [1]
