# %% [markdown] tags=["slide"] site={"Click the cell below, and press **Shift + Enter** twice, to run it and the next cell. You do not need to understand their code yet. Then drag the slider. (**Run ▸ Run All Cells** runs a whole lesson at once.)": "Start by moving the slider of the first picture. You do not need to understand its code yet."}
r"""
# 00 · Start here

**How does a computer learn which group, or *class*, something belongs to?** In this course you find out by changing pictures and watching what happens.

Click the cell below, and press **Shift + Enter** twice, to run it and the next cell. You do not need to understand their code yet. Then drag the slider. (**Run ▸ Run All Cells** runs a whole lesson at once.)
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import start_here as exercises

moons = c3.datasets.moons()

# %% tags=["slide", "picture", "code-apart"] named={"n_neighbors": [1, 2, 15]}
model = c3.KNeighborsClassifier(n_neighbors=1)
choices = [*range(1, 13), 15, 20, 30, 50, 75, 100]
c3.explore(model, moons.X, moons.y, n_neighbors=choices, **moons.names)

# %% [markdown] tags=["slide"]
r"""
Each point in the picture is an **example**. Its position shows two measurements, which are its **features**. Its colour and shape show its **class**. We call this data set the *moons*, because each class is curved, roughly like a thin moon.

A **classifier** learns from these *training* examples. It can then predict a class for any new point. The background colour shows its prediction. The black line, where the prediction changes, is the **decision boundary**.
"""

# %% [markdown] tags=["slide", "prediction"] site={"click the line below to see the answer": "look at the answer"}
r"""
This classifier finds the training examples that are nearest to a point: its *neighbours*. It predicts the most common class among them. The slider sets how many neighbours it uses.

The **accuracy** is the fraction of examples that are classified correctly: 3 out of 4 gives $3/4 = 0.75$. With one neighbour, the accuracy on the training examples is 1.000. That is because each training example is its own nearest neighbour. With 15 neighbours, it is only 0.925.

> **Predict.** Set the slider to 1 and then to 15, and look at both boundaries. Which will classify *new* points better? Decide first, and then click the line below to see the answer.
"""

# %% [markdown] tags=["slide", "explanation"] after={"n_neighbors": 15} shows="With 15 neighbours, one S-shaped boundary runs between the two moons, and there are no small separate regions."
r"""
15 neighbours are better. On 2,000 new points, the accuracy is 0.906 with 15 neighbours, and only 0.851 with one.

With one neighbour, an example that lies among the other class gets a small region of its own colour. A new point in such a region is usually classified wrongly. With 15 neighbours, these small regions disappear.
"""

# %% [markdown] tags=["slide"] site="## How the panels work\n\nA picture with controls, like the first one, is called a *panel*. Its pictures were computed beforehand, so a slider has a fixed list of values.\n\n| To do this | Do this |\n|---|---|\n| Change a setting | Drag its slider. Or select the slider, and use the arrow keys. |\n| Watch an algorithm run | A slider that counts steps has two buttons: **▶** plays or pauses, and **+1** takes one step. |\n| Start again | Press **Reset**. |\n\nUnder each picture you see its main numbers, and one line of code for the current settings. A panel's points stay where they are. To move, add or remove points, use [the web edition's playground](playground.html)."
r"""
## How the panels work

A picture with controls, like the one above, is called a *panel*.

| To do this | Do this |
|---|---|
| Change a setting | Drag its slider. Or click the slider's handle, and use the arrow keys. |
| Set an exact value | Click the number beside the slider, type a new one, and press Enter. You can write `10,000` or `1e4` for ten thousand, and `0.5` or `0,5` for a half. If the value is not allowed, the panel says which values are. |
| Watch an algorithm run | A slider that counts steps has two buttons: **▶** plays or pauses, and **+1** takes one step. |
| Start again | Press **Reset**. This also undoes your changes to the points. |
"""

# %% [markdown] tags=["slide"] site=""
r"""
In most panels you can also change the points. To use the keyboard, first press Tab until the picture is selected.

| To do this | With the mouse | With the keyboard |
|---|---|---|
| Move a point (or a star, in later panels) | Drag it. | **N** and **P** select the next or previous one. The arrow keys move it. Hold Shift for longer steps. |
| Add a point | Click an empty place. The menu labelled **A click** chooses its class. | **+** adds one beside the selected point. |
| Remove a point | Shift-click it, or set **A click** to "removes a point". | **Delete** removes the selected point. |
"""

# %% [markdown] tags=["slide", "prediction"] site={"To try it, set the slider back to 1, and add such a point.": "You can try it in [the web edition's playground](playground.html#model=knn&data=moons&k=1&add=-0.4,1.2,1&pick=200). There, the number of neighbours is called $k$."}
r"""
> **Predict.** Suppose that we add one orange point among the blue points, far from the other orange ones. With one neighbour, it gets a small orange region. How many neighbours are needed to make that region disappear?

To try it, set the slider back to 1, and add such a point.
"""

# %% [markdown] tags=["slide", "explanation"] after=[{"n_neighbors": 1, "points": [["added", [-0.4, 1.2], 1]]}, {"n_neighbors": 2, "points": [["added", [-0.4, 1.2], 1]]}] shows=["With one neighbour, an orange point added inside the blue moon has a small orange region around it.", "With two neighbours, the same orange point lies in the blue region, and its small region has disappeared."]
r"""
Two are enough. Near the new point, one neighbour is orange and the other is blue. When the counts are equal, this classifier chooses the first class, which is blue.
"""

# %% [markdown] tags=["slide"] site=""
r"""
Under each picture you see its main numbers, and one line of code for the current settings.

To continue in your own code, press **Copy code**, and paste into a new cell. You get a complete script, which includes your changes to the points. It prints the panel's numbers, and does not change the lesson's variables.

From lesson 01 on, panels also have a **Show code** button. It shows the function that computes their numbers.
"""

# %% [markdown] tags=["slide"] site={"\n\nTo read the code of one of ours, run `c3.KNeighborsClassifier??` in a cell.": ""}
r"""
Names that start with `c3.` come from this course's own library. The lessons also use classifiers from [scikit-learn](https://scikit-learn.org), the library that you would use at work. You use our classifiers and scikit-learn's in the same way.

To read the code of one of ours, run `c3.KNeighborsClassifier??` in a cell.
"""

# %% [markdown] tags=["slide"]
r"""
## A map of the course

Here are three classifiers that you will study. All three learn from the same 60 points. Each title gives the accuracy on 2,000 *test* points, which were not used for learning. You do not need to understand this code yet.
"""

# %%
from types import SimpleNamespace

import matplotlib.pyplot as plt

models = {
    "logistic regression": c3.LogisticRegression(),
    "SVM": c3.SVC(kernel="rbf", gamma=1),
    "5 neighbours": c3.KNeighborsClassifier(n_neighbors=5),
}
X, y = moons.X[:60], moons.y[:60]

# %% tags=["slide", "picture"]
_, axes = plt.subplots(1, 3, figsize=(8, 3), layout="constrained")
for ax, (name, model) in zip(axes, models.items()):
    answers = SimpleNamespace(predict=model.fit(X, y).predict)  # draw only the classes
    c3.plot_decision_regions(answers, X, y, ax=ax, legend=False, **moons.names)
    ax.set_title(f"{name}: {model.score(moons.X_test, moons.y_test):.2f}")
c3.show("Three boundaries on the moons: a straight line, a smooth S, and a rough S.")

# %% [markdown] tags=["slide", "map"]
r"""
Lessons 01 to 05 lead to logistic regression, which draws a straight boundary and gives probabilities. Lessons 06 to 13 are about support vector machines (SVMs), and about kernels, which let a boundary curve. Lesson 14 is about nearest neighbours. In lesson 15 you try all three on your own data. Lessons 16 to 20 are part two, "Into practice".

You do not have to take every lesson. The **core course** is lessons 00, 01, 02, 03, 04, 05, 06, 09, 11, 12 and 14, in that order. You can follow it without any of the others. Each lesson begins by naming the lessons that it needs.
"""

# %% [markdown] tags=["slide", "map"]
r"""
- [01 · The perceptron](01_perceptron.ipynb) (core): How can a classifier learn from its mistakes?
- [02 · Sigmoid and logit](02_sigmoid_logit.ipynb) (core): How does a score become a probability?
- [03 · Log-likelihood](03_log_likelihood.ipynb) (core): How do we find the best weights?
- [04 · Bias and variance](04_bias_variance.ipynb) (core): Why can a closer fit predict worse?
- [05 · The regularization path](05_regularization_path.ipynb) (core): How do we keep the weights small?
- [06 · Maximum margin](06_max_margin.ipynb) (core): Which separating line is best?
- [07 · Constrained optimization](07_constrained_optimization.ipynb): How do we minimize when some values are not allowed?
- [08 · The dual and SMO](08_svm_dual_smo.ipynb): Why does an SVM depend on only a few points?
- [09 · Slack](09_slack.ipynb) (core): What if no line separates the classes?
- [10 · More than two classes](10_multiclass.ipynb): How can two-class models choose among many classes?
- [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb) (core): How can an SVM draw a curved boundary?
- [12 · The RBF kernel and γ](12_rbf_gamma.ipynb) (core): How curved should the boundary be?
- [13 · Kernel methods](13_kernel_methods.ipynb): Which other methods can use a kernel?
- [14 · Nearest neighbours](14_knn.ipynb) (core): Can we classify just by finding similar examples?
- [15 · Your own data](15_your_own_data.ipynb): Which model is best for your data?
- [16 · Rare classes](16_rare_classes.ipynb): When is a high accuracy misleading?
- [17 · Softmax and Newton's method](17_softmax_newton.ipynb): How can logistic regression learn ten classes, and learn faster?
- [18 · Text](18_text.ipynb): How do we classify messages?
- [19 · Trees and forests](19_trees_forests.ipynb): Can a series of yes-or-no questions classify?
- [20 · One family](20_one_family.ipynb): How good can any classifier be?
"""

# %% [markdown] tags=["slide"]
r"""
## Main paths and optional parts

Some headings end with the word *optional*. These parts hold proofs, details and extra experiments. An optional part includes the smaller headings under it. Everything else is the lesson's **main path**.

You can skip every optional part, and its code. No main path needs one, in the same lesson or in a later lesson. The exercises and quiz on the main path do not need one either.

A main path takes at most 45 minutes. Allow about half an hour more for the exercises and quiz. Each lesson gives its own times at the top. These are estimates from its length, so you may need longer, especially if you do the calculations on paper.
"""

# %% [markdown] tags=["slide"]
r"""
You need a little NumPy, dot products, and first-year calculus. If you forget a word or a formula, look in the [glossary](glossary.md) or the [formula sheet](formulas.md).

The course takes its outline, and its name "Chapter 3", from the third chapter of Sebastian Raschka's *Python Machine Learning* (Packt, 2015), "A Tour of Machine Learning Classifiers Using Scikit-learn".
"""

# %% [markdown] tags=["slide"] site={"is under the panel: click \"What happened\" to open it.": "comes after the panel, and is called \"What happened\".", "**Exercises check your answer at once.** Try a wrong answer here first:": "**Exercises have a hint and a solution.** In the web edition, a **Check** button also checks your answer at once. Try a wrong answer first:", "To answer, replace the `...` and run the cell.": "Your answer goes in place of the `...`."}
r"""
## How to work

**Predict first.** Before a panel, the lesson asks what will happen. Make a guess before you move anything. Even a wrong guess helps you to learn. The answer is under the panel: click "What happened" to open it.

**Exercises check your answer at once.** Try a wrong answer here first: return the *number* of correct predictions, and read the message. Then return the fraction.

To answer, replace the `...` and run the cell.
"""

# %% tags=["exercise"]
def accuracy(y, predictions):
    """The fraction of predictions that equal the true classes y. Both are arrays."""
    return ...


exercises.accuracy.check(accuracy)

# %% [markdown]
r"""
**Quizzes explain every choice**, so open the wrong choices too.
"""

# %% tags=["slide", "quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"] site="## Your progress\n\nEach lesson ends with a link to its **problem set**. A set has a calculation, a function to write, a fault to find, and a task with new data. The web edition can give you the same problems with other numbers.\n\nThe web edition keeps your answers in your browser, and sends them nowhere. Its front page counts what you have solved."
r"""
## Your progress

Each lesson ends with a link to its **problem set**, in the folder `problems`. A set has a calculation, a function to write, a fault to find, and a task with new data. To get the same problems with other numbers, change the set's *seed*, the number at its top.

In your own copy of the course, this cell shows which exercises and problems you have solved, and which lesson comes next. Run it again after you solve something. A solved task stays solved, even if you change the answer or the seed. Quizzes are not counted.
"""

# %% site=""
from chapter3lib.problems.progress import progress

progress()

# %% [markdown] tags=["slide"] site=""
r"""
**This copy is yours.** You can edit any cell, and add new cells. Starting the course's program again never changes a notebook that you have saved. To get the original notebook back, rename yours and start the program again.

If something stops working, choose **Kernel ▸ Restart Kernel and Run All Cells**. (In this menu, "kernel" means the program that runs your Python code.)
"""

# %% [markdown] tags=["slide"] site=""
r"""
**When you come back another day,** each panel is only a still picture, and Python no longer has the lesson's variables. Click a still picture to make it work again. This runs all the cells from the top down to that panel. (If JupyterLab asks "Run Command?", choose **Trust**.)

You can also choose **Run ▸ Run All Cells**. This runs the whole lesson, and takes you to its end. Exercises that you have not tried do not stop it. Your saved code and answers are kept, but the panels and quizzes return to their first settings.
"""

# %% [markdown] tags=["slide", "optional"] site=""
r"""
## A slider of your own (optional)

You can add a slider to any function that draws a picture. First write the function. This one trains a classifier with `k` neighbours, and draws its predictions.
"""

# %% tags=["picture", "code-apart", "optional"] site=""
def show_vote(k=5):
    model = c3.KNeighborsClassifier(n_neighbors=k).fit(moons.X, moons.y)
    c3.plot_decision_regions(model, moons.X, moons.y, **moons.names)
    # The text describes the picture to a screen reader.
    c3.show(f"The moons, and the two regions of a classifier with {k} neighbours.")


show_vote(k=5)

# %% [markdown] tags=["slide", "optional"] site=""
r"""
Now copy these lines into a new cell, and run it. (The **+** button in the notebook's toolbar adds a cell.)

```python
from ipywidgets import interact

interact(show_vote, k=(1, 50));
```

`interact` makes a slider for `k`, from 1 to 50. It calls your function each time that the slider moves. The `;` stops the notebook from printing the function's name. This is slower than the course's panels, but it needs only the `ipywidgets` library. So you can use it in your own projects too.
"""

# %% [markdown] tags=["slide"]
r"""
## Ready to begin

You now know how to use a panel, answer an exercise and find your way through the course.
"""

# %% [markdown] tags=["next"]
r"""
Next: [01 · The perceptron](01_perceptron.ipynb).
"""
