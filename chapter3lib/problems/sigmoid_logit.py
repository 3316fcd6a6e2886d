"""Problems for notebook 02."""

import numpy as np
from numpy.random import RandomState

from ..algorithms.checks import Array
from ..algorithms.sigmoid import logit, sigmoid
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Axes, Task, problem


@problem("From two probabilities to a third", "by hand", 1, stub="chance = ...")
def chance(random: RandomState) -> Task:
    while True:
        first, gap, more = (int(random.randint(*ends)) for ends in [(1, 6), (2, 5), (2, 7)])
        p, q = int(random.randint(5, 31)) / 100, int(random.randint(35, 66)) / 100
        low, high = float(logit(p)), float(logit(q))
        w = (high - low) / gap
        z = high + w * more
        odds = q / (1 - q) + (q / (1 - q) - p / (1 - p)) * more / gap
        mistakes = {
            "You extended a straight line through the probabilities. It is the logit that lies on "
            "a straight line.": q + (q - p) * more / gap,
            "You extended a straight line through the odds. But each hour multiplies them.": (
                odds / (1 + odds)
            ),
            "That is the score. The sigmoid turns it into a probability.": z,
            "Those are the odds. Now turn them into a probability.": float(np.exp(z)),
        }
        answer = float(sigmoid(z))
        if answer < 0.97 and np.diff(sorted([answer, *mistakes.values()])).min() > 0.01:
            break
    second, third = first + gap, first + gap + more
    return Task(
        text=f"""
            A logistic regression predicts whether a student passes a test, from one feature: the
            hours of practice. It gives a probability of {p:.2f} for $x = {first}$, and {q:.2f}
            for $x = {second}$. What does it give for $x = {third}$? Answer to three decimals.
        """,
        exercise=Exercise(
            answer=round(answer, 4),
            tolerance=0.0015,
            mistakes=mistakes,
            clue="Which is a straight line in $x$: the probability, the odds or the logit?",
            explanation=rf"""
                The two logits are ${low:.4f}$ and ${high:.4f}$, and they are {gap} hours apart, so
                $w = {w:.4f}$. Another {more} hours bring the score to
                $z = {high:.4f} + {more} \times {w:.4f} \approx {z:.3f}$, and
                $\sigma(z) = {answer:.3f}$. You never needed $b$.
            """,
        ),
    )


def _decide(X: Array, w: Array, b: float, miss: float, alarm: float) -> Array:
    z = X @ w + b
    return np.where(z >= np.log(alarm / miss), 1, 0)


def _decision_cases() -> list[tuple]:
    random, line = RandomState(0), np.linspace(-4, 4, 81)[:, None]
    return [
        (np.array([[-2.0], [-1], [1]]), np.array([1.0]), 0.0, 4, 1),
        (np.array([[1.0, 1], [1, 2], [2, 1]]), np.array([1.0, -1]), 0.0, 3, 3),
        (line, np.array([1.0]), 0.25, 2, 7),
        (line, np.array([-1.5]), -1.0, 30.0, 2.5),
        (random.randn(40, 3), random.randn(3), 0.7, 0.2, 0.5),
        (line, np.array([3.0]), 0.0, 5000, 1),  # a threshold too small to be rounded
    ]


@problem(
    "The cheaper mistake",
    "code",
    2,
    stub='''
    def decide(X, w, b, miss, alarm):
        """Return an array with a label, 0 or 1, for each row of X."""
        return ...
    ''',
)
def decide(random: RandomState) -> Task:
    return Task(
        text="""
            A logistic regression has the weights `w` and the intercept `b`. A miss costs `miss`, a
            false alarm costs `alarm`, and a right answer costs nothing. Both costs are positive,
            and they may differ from 1.

            The *average cost* of a prediction is the probability that it is wrong, times the cost
            of that mistake. For each row of `X`, return the label with the lower average cost. If
            the two are equal, return 1.

            For a challenge, do it without computing any probability.
        """,
        exercise=Exercise(
            answer=_decide,
            cases=_decision_cases,
            mistakes={
                "You swapped the costs. If misses cost more, you should predict 1 more often.": (
                    lambda X, w, b, miss, alarm: _decide(X, w, b, alarm, miss)
                ),
                "That is the threshold 0.5, which is best only if the costs are equal.": (
                    lambda X, w, b, miss, alarm: _decide(X, w, b, 1, 1)
                ),
                "You assume that a false alarm costs 1. Use `alarm` too.": (
                    lambda X, w, b, miss, alarm: _decide(X, w, b, miss, 1)
                ),
                "You compare a score with a threshold that is meant for a probability.": (
                    lambda X, w, b, miss, alarm: X @ w + b >= alarm / (alarm + miss)
                ),
                "When both labels cost the same, return 1.": (
                    lambda X, w, b, miss, alarm: X @ w + b > np.log(alarm / miss)
                ),
            },
            clue=r"Write the average cost of predicting 0, and of predicting 1, using $\hat p$.",
            explanation=r"""
                Predicting 0 costs $\text{miss} \cdot \hat p$ on average, and predicting 1 costs
                $\text{alarm} \cdot (1 - \hat p)$. So predict 1 when the odds,
                $\hat p/(1 - \hat p)$, are at least $\text{alarm}/\text{miss}$. The score is the
                logarithm of the odds, so compare it with the logarithm of that ratio.
            """,
        ),
    )


@problem(
    "A misprint in the report",
    "diagnose",
    3,
    stub='misprint = (..., ...)  # "w1", "w2" or "b", and its true value',
)
def misprint(random: RandomState) -> Task:
    names, edge = ["w1", "w2", "b"], float(logit(0.9))
    while True:
        true = (random.randint(3, 9, 3) * random.choice([-0.25, 0.25], 3)).tolist()
        which, printed = int(random.randint(3)), list(true)
        printed[which] = value = float(random.randint(3, 13) * random.choice([-0.25, 0.25]))
        if abs(abs(value) - abs(true[which])) >= 0.75 and abs(value - true[which] / 2.303) > 0.3:
            break
    w1, w2, b = true

    def crossings(w: float) -> str:
        return ", ".join(f"{(z - b) / w:.2f}" for z in (-edge, 0, edge))

    def picture(ax: Axes) -> None:
        from ..plotting.style import BOUNDARY, MARGIN, set_up

        set_up(ax, (-6, 6, -6, 6), "x₁", "x₂", "The fitted model", equal=True)
        ends = np.array([-6, 6])
        for p, look in [(0.1, MARGIN | {"ls": ":", "lw": 1.6}), (0.5, BOUNDARY), (0.9, MARGIN)]:
            ax.plot(ends, (logit(p) - b - w1 * ends) / w2, label=f"probability {p}", **look)
        ax.set(xticks=range(-6, 7), yticks=range(-6, 7))
        ax.grid(color="0.88")
        ax.axhline(0, color="0.55", lw=0.8)
        ax.axvline(0, color="0.55", lw=0.8)
        ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)

    return Task(
        text=rf"""
            A report gives a logistic regression as $w_1 = {printed[0]:g}$, $w_2 = {printed[1]:g}$
            and $b = {printed[2]:g}$. Its picture, below, was drawn by the model itself, and shows
            where $\hat p$ is 0.1, 0.5 and 0.9. Exactly one of the report's three numbers is wrong.
            Which one, and what should it be? The true values are multiples of 0.25.
        """,
        picture=picture,
        alt="Three parallel lines, for the probabilities 0.1, 0.5 and 0.9. In that order, they "
        f"cross the x₁ axis at {crossings(w1)}, and the x₂ axis at {crossings(w2)}.",
        exercise=Exercise(
            answer=(names[which], true[which]),
            parts=[
                Part(
                    "the name of the misprinted number",
                    "word",
                    also=[["w₁"], ["w₂"], ["intercept", "bias"]][which],
                    advice="Work out all three numbers from the picture. Then compare them with "
                    "the report.",
                ),
                Part("the true value", share=2),
            ],
            tolerance=0.12,
            mistakes={
                "Only its sign is wrong. Where is the probability above 0.5?": (
                    names[which],
                    -true[which],
                ),
                "That is the value in the report. Find the true one from the picture.": (
                    names[which],
                    value,
                ),
                "The logit takes the natural logarithm, but you used base 10.": (
                    names[which],
                    true[which] / 2.303,
                ),
            },
            clue="What is the score on each line? On an axis, one of the two features is 0.",
            explanation=rf"""
                On the three lines the score is $-{edge:.2f}$, 0 and ${edge:.2f}$, the logits of
                0.1, 0.5 and 0.9. They cross the $x_1$ axis at ${crossings(w1)}$. So the score
                gains {2 * edge:.2f} while $x_1$ changes by ${2 * edge / w1:.2f}$, and
                $w_1 = {w1:g}$. On the $x_2$ axis the change is ${2 * edge / w2:.2f}$, so
                $w_2 = {w2:g}$. The middle line crosses the $x_1$ axis at $-b/w_1$, which gives
                $b = {b:g}$. The middle line alone is not enough, because it does not move when
                all three numbers are doubled. You also need the distances between the lines.
            """,
        ),
    )


PUMPS = """
from sklearn.linear_model import LogisticRegression

model = LogisticRegression(C=np.inf, tol=1e-8).fit(given.X, given.y)
chances = model.predict_proba(given.X_now)[:, 1]
threshold = {inspection} / {breakdown}
pumps = (np.exp({degrees} * model.coef_[0, 0]), np.sum(chances >= threshold))
"""


@problem(
    "Which pumps get a visit?",
    "new data",
    4,
    stub="pumps = (..., ...)  # the odds ratio, and the number of pumps to visit",
)
def pumps(random: RandomState) -> Task:
    from ..algorithms.logistic import LogisticRegression

    while True:
        degrees, inspection = int(random.randint(4, 9)), 50 * int(random.randint(4, 9))
        breakdown = 100 * int(random.randint(10, 16))
        rows = (random.randn(400, 2) * [6, 1] + [15, 4]).round(2)
        z = (rows - [15, 4]) @ [random.uniform(0.12, 0.22), 0.9] - 1.2
        X, y, now = rows[:250], 1 * (random.rand(250) < sigmoid(z[:250])), rows[250:]
        model = LogisticRegression(C=np.inf).fit(X, y)
        w, p = float(model.coef_[0, 0]), model.predict_proba(now)[:, 1]
        threshold, ratio = inspection / breakdown, float(np.exp(degrees * w))
        cuts = [threshold, 0.5, inspection / (inspection + breakdown)]
        visits, at_half, as_alarm = (int(np.sum(p >= cut)) for cut in cuts)
        clear = np.abs(p - threshold).min() > 0.001 and len({visits, at_half, as_alarm}) == 3
        if clear and w > 0.08:
            break
    code = PUMPS.format(inspection=inspection, breakdown=breakdown, degrees=degrees)
    return Task(
        text=f"""
            A water company has records of 250 pumps. The first column of `given.X` is how much
            hotter than the air a pump was, in °C. The second is its vibration, in mm/s. `given.y`
            is 1 if it broke down within the month. Fit `LogisticRegression(C=np.inf, tol=1e-8)`.

            1. A pump gets {degrees} °C hotter, and its vibration stays the same. By what factor are
               the odds of a breakdown multiplied? Answer to two decimals.
            2. `given.X_now` holds today's readings from 150 pumps. A visit costs €{inspection},
               *whether or not the pump would have broken down*, and it prevents the breakdown. A
               breakdown costs €{breakdown}. Without a visit, a pump's average cost is this amount
               times its probability of a breakdown. How many pumps should get a visit, to make the
               total average cost as low as possible?
        """,
        given={"X": X, "y": y, "X_now": now},
        exercise=Exercise(
            answer=(round(ratio, 3), visits),
            parts=[
                Part("the odds ratio"),
                Part("the number of pumps to visit", "count", tolerance=0, share=2),
            ],
            tolerance=0.011,
            mistakes={
                "The threshold 0.5 ignores the costs.": (ratio, at_half),
                "You pay for every visit, not only for the false alarms. Work out the two "
                "average costs again.": (ratio, as_alarm),
                "That odds ratio is for one degree.": (np.exp(w), visits),
                "Your number is what is added to the logit. What does that do to the odds?": (
                    degrees * w,
                    visits,
                ),
            },
            clue=r"For a pump with probability $\hat p$, what does each choice cost on average?",
            explanation=f"```python{code}```\n\n"
            rf"The weight of the temperature is {w:.4f}, so the odds are multiplied by "
            rf"$e^{{{degrees} \times {w:.4f}}} \approx {ratio:.2f}$. A visit costs {inspection} "
            rf"for certain, and no visit costs ${breakdown}\,\hat p$ on average. So visit when "
            rf"$\hat p \ge {inspection}/{breakdown} \approx {threshold:.3f}$, which holds for "
            f"{visits} pumps. In the lesson's terms, a false alarm costs {inspection}, and a miss "
            f"costs the {breakdown - inspection} that a visit would have saved.",
        ),
    )
