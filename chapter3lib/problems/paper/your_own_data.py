"""Lesson 15 on paper."""

from numpy.random import RandomState

from ...checking.exercise import Exercise
from ...checking.parts import Part
from ..problem import Task
from ..your_own_data import metrics
from .finding import on_paper

__all__ = ["metrics", "leaky_report"]

# Each step of a study: done well, done with a leak, and why that is a leak.
STEPS = (
    (
        "As features we use the measurements that are taken when a patient arrives.",
        "As features we use the measurements, and the medicine given after the diagnosis.",
        "The medicine follows from the label, and is not known when a prediction is needed.",
    ),
    (
        "Each patient has several rows. We choose patients at random, and test on all their rows.",
        "Each patient has several rows. We choose rows at random, and test on those.",
        "One patient's rows are then on both sides of the split, so the test patients are not new.",
    ),
    (
        "In each fit, we keep the ten features most related to the label in the rows being fitted.",
        "We keep the ten features most related to the label in the whole table.",
        "The test rows' labels then help to choose the features.",
    ),
    (
        "We try 20 values of $C$, and keep the one that does best in cross-validation, with the "
        "training patients divided into five folds.",
        "We try 20 values of $C$, fit each on the training rows, and keep the one that does best "
        "on the test rows.",
        "The test rows then help to choose the model, so they cannot also judge it.",
    ),
    (
        "We fit the chosen model on the training rows, and report its accuracy on the test rows.",
        "We fit the chosen model on the whole table, and report its accuracy on the test rows.",
        "The model is then tested on rows that it was trained on.",
    ),
)


@on_paper("Find the leak in a report")
def leaky_report(random: RandomState) -> Task:
    leak, n = int(random.randint(5)), int(random.choice([200, 300, 400, 500]))
    percent = int(random.randint(70, 91))
    reported = percent + int(random.randint(2, 8))
    healthy, right = n * percent // 100, n * reported // 100
    steps = "\n".join(f"{i + 1}. {step[i == leak]}" for i, step in enumerate(STEPS))
    return Task(
        text="A study predicts whether a new patient is ill, at the moment when the patient "
        f"arrives. Most patients are healthy. Its report says:\n\n{steps}\n\n"
        f"Of the {n} test rows, {n - healthy} have the label “ill”. The reported accuracy is "
        f"{reported / 100:.2f}.\n\nOne step makes this accuracy too optimistic. Which? Find the "
        "test accuracy of the majority baseline, as a number from 0 to 1. How many more test rows "
        "does the study's model classify correctly than that baseline? Give exact answers.",
        exercise=Exercise(
            answer=(leak + 1, percent / 100, right - healthy),
            parts=[
                Part("the number of the step", "count", share=2),
                Part("the baseline's accuracy", "proportion"),
                Part("the number of further correct rows", "count"),
            ],
            mistakes={
                "The baseline does not guess. It always predicts the larger class.": (
                    (leak + 1, 0.5, right - n // 2)
                ),
                "That baseline always predicts “ill”, which is the smaller class.": (
                    (leak + 1, 1 - percent / 100, right - (n - healthy))
                ),
            },
            clue="For each step, ask what it uses that would be unknown for a new patient.",
            explanation=f"""
                Step {leak + 1} leaks. {STEPS[leak][2]}

                The baseline always predicts “healthy”, so its accuracy is
                ${healthy}/{n} = {percent / 100:g}$. The model classifies {right} rows correctly,
                which is {right - healthy} more. Without the leak, it may be no better than the
                baseline.
                """,
        ),
    )
