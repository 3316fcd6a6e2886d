"""Problems for notebook 19."""

from itertools import combinations

import numpy as np
from numpy.random import RandomState

from ..algorithms import splits
from ..algorithms.checks import Array
from ..checking.exercise import Exercise
from ..checking.parts import Part
from .problem import Axes, Task, problem


@problem("What does the question gain?", "by hand", 2, stub="gain = ...")
def gain(random: RandomState) -> Task:
    while True:
        yes, no = random.randint(0, 13, size=(2, 3))
        if min(yes.sum(), no.sum()) < 4:
            continue
        n, a = (yes + no).sum(), yes.sum() / (yes + no).sum()
        node, left, right = (float(splits.gini(side / side.sum())) for side in (yes + no, yes, no))
        answer = float(splits.gain(yes, no))
        mistakes = {
            "Weight each side by its share of the rows, not by a half.": node - (left + right) / 2,
            "That is the impurity after the split. Subtract it from the node's.": node - answer,
            "You swapped the two sides' shares of the rows.": float(
                node - (1 - a) * left - a * right
            ),
            "That is the gain in entropy. Use Gini.": float(splits.gain(yes, no, splits.entropy)),
        }
        if answer > 0.06 and np.diff(sorted([answer, *mistakes.values()])).min() > 0.015:
            break

    def worked(counts: Array) -> str:
        return rf"1 - ({' + '.join(f'{count}^2' for count in counts)})/{counts.sum()}^2"

    return Task(
        text=f"""
A node holds {n} birds of three species. The question "is the wing at most 20 cm long?" divides
them like this:

| answer | gulls | terns | skuas |
|---|---|---|---|
| yes | {" | ".join(map(str, yes))} |
| no | {" | ".join(map(str, no))} |

What is the question's gain, with Gini as the impurity? Give three decimals.
""",
        exercise=Exercise(
            answer=round(answer, 4),
            tolerance=0.0011,
            mistakes=mistakes,
            clue="You need three impurities. Add the table's rows to get the node's own counts.",
            explanation=rf"""
The node's impurity is ${worked(yes + no)} = {node:.4f}$. The "yes" side has
${worked(yes)} = {left:.4f}$, and the "no" side has ${worked(no)} = {right:.4f}$.
Weight them by their sizes: the gain is
${node:.4f} - \frac{{{yes.sum()}}}{{{n}}} \times {left:.4f} -
\frac{{{no.sum()}}}{{{n}}} \times {right:.4f} = {answer:.4f}$.
""",
        ),
    )


def _out_of_bag(p: Array, samples: Array, y: Array) -> float:
    right = []
    for i, label in enumerate(y):
        unseen = ~np.any(samples == i, axis=1)
        if unseen.any():
            right.append(int(p[unseen, i].mean() > 0.5) == label)
    return np.mean(right)


def _unseen(samples: Array) -> Array:
    """[tree, row]: is the row out of that tree's bag?"""
    return (samples[:, :, None] != np.arange(samples.shape[1])).all(axis=1)


def _judged_by(judges: Array, p: Array, y: Array) -> float:
    right = (((p - 0.5) * judges).sum(axis=0) > 0) == y
    return float(right[judges.any(axis=0)].mean())


@problem(
    "Out-of-bag accuracy",
    "code",
    2,
    stub="def out_of_bag(p, samples, y):\n    return ...",
)
def out_of_bag(random: RandomState) -> Task:
    def case(trees: int, n: int) -> tuple[Array, Array, Array]:
        # Eighths add up exactly, so a tie is a tie in whatever order they are added.
        p = random.randint(9, size=(trees, n)) / 8
        return p, random.randint(n, size=(trees, n)), random.randint(2, size=n)

    mistakes = {
        "That is the training accuracy. Leave out the trees that drew the row.": (
            lambda p, samples, y: _judged_by(np.ones(p.shape), p, y)
        ),
        "You have kept the trees that drew the row. Keep the others.": (
            lambda p, samples, y: _judged_by(~_unseen(samples), p, y)
        ),
        "Average the probabilities first, and only then choose a class.": (
            lambda p, samples, y: _judged_by(_unseen(samples), p > 0.5, y)
        ),
        "That is the accuracy of single trees. Each row gets one prediction, from their average.": (
            lambda p, samples, y: ((p > 0.5) == y)[_unseen(samples)].mean()
        ),
        "A row that every tree drew has no prediction. Leave it out of the count.": (
            lambda p, samples, y: _out_of_bag(p, samples, y) * _unseen(samples).any(axis=0).mean()
        ),
    }
    tie = np.array([[0.5, 1, 0]]), np.array([[1, 1, 2]]), np.array([0, 1, 1])
    while True:
        cases = [*(case(*size) for size in [(2, 12), (3, 20), (9, 9), (12, 30), (25, 15)]), tie]
        results = [[f(*each) for each in cases] for f in (_out_of_bag, *mistakes.values())]
        if not any(np.allclose(first, second) for first, second in combinations(results, 2)):
            break
    return Task(
        text="""
Write a forest's out-of-bag accuracy, for two classes. `p[t, i]` is the probability of class 1 that
tree `t` gives to training row `i`. `samples[t]` lists the rows that tree `t` drew, with repeats.
`y` holds the labels, 0 or 1.

Predict class 1 for a row if its out-of-bag trees' mean probability is above 0.5, and class 0
otherwise. Leave out any row that every tree drew. Return the share of the rest that are right.
""",
        exercise=Exercise(
            answer=_out_of_bag,
            cases=lambda: cases,
            mistakes=mistakes,
            clue="Take one training row at a time. Which trees did not draw it?",
            explanation="""
                Each row is predicted by the trees that did not draw it, about 37% of them. In a
                small forest, a row may have no such tree. Then it must be left out.
            """,
        ),
    )


def _random_tree(random: RandomState) -> tuple[list[Array], list[int], int, int]:
    """Cuts as line segments, each one's depth, and the root's feature and threshold.

    No two cuts share a threshold on one feature, so only one tree can have made them.
    """
    while True:
        leaves = [(np.array([[0, 20], [0, 20]]), 0)]
        cuts: list[Array] = []
        depths: list[int] = []
        questions: list[tuple[int, int]] = []
        for _ in range(30):
            box, depth = leaves[place := random.randint(len(leaves))]
            j, c = random.randint(2), random.randint(2, 19)
            if box[j, 0] + 2 <= c <= box[j, 1] - 2 and (j, c) not in questions:
                low, high, cut = box.copy(), box.copy(), box.copy()
                low[j, 1] = high[j, 0] = cut[j] = c
                leaves[place : place + 1] = [(low, depth + 1), (high, depth + 1)]
                cuts, depths, questions = [*cuts, cut], [*depths, depth + 1], [*questions, (j, c)]
        across = sum(np.ptp(cut, axis=1).max() == 20 for cut in cuts)
        if 7 <= len(cuts) <= 10 and across == 1 and 4 <= max(depths) <= 6 and _one_order(cuts):
            return cuts, depths, *questions[0]


def _one_order(cuts: list[Array]) -> bool:
    """Two parallel cuts with the same ends might have been made in either order."""
    spans = [(j, *cut[j]) for cut in cuts for j in range(2) if cut[j, 0] < cut[j, 1]]
    return len(set(spans)) == len(spans)


@problem("Read the tree from its boxes", "diagnose", 3, stub="lost_tree = (..., ..., ...)")
def lost_tree(random: RandomState) -> Task:
    cuts, depths, j, c = _random_tree(random)
    depth = max(depths)

    def picture(ax: Axes) -> None:
        from ..plotting import style

        style.set_up(ax, (0, 20, 0, 20), "x₁", "x₂", equal=True)
        ax.set(xticks=range(0, 21, 2), yticks=range(0, 21, 2))
        ax.set_xticks(range(21), minor=True)
        ax.set_yticks(range(21), minor=True)
        ax.grid(which="both", color=style.FAINT, linewidth=0.5)
        for cut in cuts:
            ax.plot(*cut, **style.BOUNDARY | {"lw": 2})

    def words(cut: Array) -> str:
        at = int(cut[1, 0] == cut[1, 1])
        return (
            f"x{'₁₂'[at]} = {cut[at, 0]} for x{'₂₁'[at]} from {cut[1 - at, 0]} to {cut[1 - at, 1]}"
        )

    levels = "\n".join(
        f"- Question {level}: {'; '.join(words(cut) for cut, d in zip(cuts, depths) if d == level)}"
        for level in range(1, depth + 1)
    )
    return Task(
        text="""
A report shows the boxes of a decision tree, and says that it was grown with `max_depth=3`. That
cannot be true. Recover the tree from the picture, where every threshold is a whole number.

Answer with three whole numbers: the feature in the root's question (1 for $x_1$, 2 for $x_2$), its
threshold, and the tree's real depth, which is the most questions that any point is asked.
""",
        picture=picture,
        alt=f"A square from 0 to 20, cut into boxes by these lines: "
        f"{'; '.join(sorted(map(words, cuts)))}.",
        exercise=Exercise(
            answer=(j + 1, c, depth),
            parts=[
                Part("the root's feature", "count"),
                Part(
                    "the root's threshold",
                    "count",
                    share=2,
                    advice="The root's cut is the only one that crosses the whole square.",
                ),
                Part("the depth", "count", share=3),
            ],
            mistakes={
                "A vertical cut asks about x₁, and a horizontal cut about x₂.": (2 - j, c, depth),
                "Count the questions on the longest path. A leaf is not a question.": (
                    (j + 1, c, depth + 1)
                ),
                "There is a longer path. Did you count the root's question too?": (
                    (j + 1, c, depth - 1)
                ),
            },
            clue="A question's cut crosses the whole box of its own node, and goes no further.",
            explanation=f"""
Only the root's cut crosses the whole square. In each of its two parts, find the cut that crosses
that part, and so on. These cuts are a point's first question, its second, and so on:

{levels}

So the depth is {depth}.
""",
        ),
    )


SEARCH = """from itertools import combinations
from sklearn.tree import DecisionTreeClassifier

found = []
for i, j in combinations(range(8), 2):
    difference = given.X[:, [i]] - given.X[:, [j]]
    tree = DecisionTreeClassifier(max_depth=1).fit(difference, given.y).tree_
    after = tree.n_node_samples[1:] @ tree.impurity[1:]  # the least is the greatest gain
    found.append((after, i, j, tree.threshold[0]))
alarm_rule = min(found)[1:]"""


@problem("One question is enough", "new data", 3, stub="alarm_rule = (..., ..., ...)")
def alarm_rule(random: RandomState) -> Task:
    pairs = list(combinations(range(8), 2))
    while True:
        X = (random.uniform(20, 80, (300, 1)) + 3 * random.randn(300, 8)).round(2)
        i, j = pairs[random.randint(len(pairs))]
        limit = random.choice([-1, 1]) * random.uniform(1, 3)
        y = 1 * ((X[:, i] - X[:, j] > limit) ^ (random.rand(300) < 0.04))
        difference = X[:, i] - X[:, j]
        thresholds, gains = splits.gain_curve(difference, y)
        c, rival = float(thresholds[gains.argmax()]), np.sort(gains)[-2]
        best = splits.best_split(np.transpose([X[:, a] - X[:, b] for a, b in pairs]), y)
        clear = np.abs(difference - c).min() > 0.004 and gains.max() > rival + 1e-4
        if best and pairs[best.feature] == (i, j) and clear and abs(c) > 0.5:
            break
    alone = max(splits.gain_curve(x, y)[1].max() for x in X.T)
    return Task(
        text="""
Eight gauges measure the pressure in a network of pipes. `given.X` has 300 readings of all eight,
and `given.y` is 1 where an alarm rang. The whole network's pressure rises and falls from one
reading to the next, and no single gauge says much about the alarm.

An engineer remembers that the alarm compares *two* gauges, though it sometimes makes a mistake. A
tree asks about one column at a time, so give it differences of columns as new features.
Which question `X[:, i] - X[:, j] <= c`, with `i < j`, has the greatest
Gini gain? Answer `(i, j, c)`. Count the columns from 0, put `c` halfway between two neighbouring
values, and give it to two decimals.
""",
        given={"X": X, "y": y},
        exercise=Exercise(
            answer=(i, j, round(c, 3)),
            parts=[
                Part("the column i", "count", tolerance=0),
                Part("the column j", "count", tolerance=0),
                Part("the threshold c", share=2),
            ],
            tolerance=0.0051,
            mistakes={
                "Check the sign. Subtract column j from column i.": (i, j, -round(c, 3)),
                "That is the same cut, but the question asks for i < j.": (j, i, -round(c, 3)),
                "Count the columns from 0.": (i + 1, j + 1, round(c, 3)),
            },
            clue="A tree cannot subtract one column from another, but you can do it beforehand.",
            explanation=f"""
The boundary is slanted in the gauges' own axes, so the best question about one gauge gains only
{alone:.3f}. Try each of the 28 differences as a feature:

```python
{SEARCH}
```

Column {i} minus column {j}, cut at {c:.3f}, gains {gains.max():.3f}. One well-chosen feature
replaces many cuts that are parallel to the axes.
""",
        ),
    )
