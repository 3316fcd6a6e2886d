# %% [markdown] tags=["slide"]
r"""
# 00 · Start here

**How does a machine decide where one class ends and the next begins?** In this course you find out by moving things.

Click the cell below and press **Shift + Enter** twice. Then drag the slider. (**Run ▸ Run All Cells** runs a whole lesson at once.)
"""

# %% tags=["setup"]
import numpy as np

import chapter3lib as c3
from chapter3lib.exercises import start_here as exercises

moons = c3.datasets.moons()

# %% tags=["slide", "picture", "code-apart"] named={"n_neighbors": [1, 2, 15]}
model = c3.KNeighborsClassifier(n_neighbors=1)
voters = [*range(1, 13), 15, 20, 30, 50, 75, 100]
c3.explore(model, moons.X, moons.y, n_neighbors=voters, **moons.names)

# %% [markdown] tags=["slide", "prediction"]
r"""
Each mark is an **example**. Its position gives two measurements, its **features**, and its colour and shape give its **class**. These interlocking crescents are the *moons*. A **classifier** learns from these *training* examples to name a class for any spot in the plane. The tint shows its answer, and the black line, where the answer changes, is its **decision boundary**.

This classifier asks the nearest examples to vote, and the slider sets how many. With one voter, the **accuracy**, the share of examples that it gets right, is 1.000. With 15 voters it is down to 0.925.

> **Predict.** Look at both boundaries. Which would you trust with a new point? Decide, and then click the line below to unfold the answer.
"""

# %% [markdown] tags=["slide", "explanation"] after={"n_neighbors": 15} shows="With 15 voters, one S-shaped boundary runs between the two moons, and there are no islands."
r"""
The 15 voters do better. On 2,000 new points they get 0.906 right, and the single voter only 0.851. One voter bends the boundary round every stray example, and a new point that lands on such an island is usually given the wrong class. With 15 voters the islands are gone.
"""

# %% [markdown] tags=["slide"]
r"""
## How the panels work

| To do this | Do this |
|---|---|
| Change a setting | Drag its slider, or click its knob and use the arrow keys. |
| Set an exact value | Click the number beside the slider, type the new one, and press Enter. You can write `10,000`, `1e4` or `0,5`. If the slider cannot take it, the panel says what it can take. |
| Watch an algorithm run | Sliders that count steps have two buttons: **▶** plays or pauses, and **+1** takes one step. |
| Start over | Press **Reset**. It puts the points back too. |
"""

# %% [markdown] tags=["slide"]
r"""
Most pictures of points can be changed too. To use the keys, first press Tab until the picture has the focus.

| To do this | With the pointer | With the keys |
|---|---|---|
| Move a point, or a star | Drag it. | **N** and **P** pick the next or previous one. The arrows move it, in longer steps with Shift. |
| Add a point | Click an empty spot. The menu **A click** chooses its class. | **+** adds one beside the picked point. |
| Remove a point | Shift-click it, or set **A click** to "removes a point". | **Delete** removes the picked point. |
"""

# %% [markdown] tags=["slide", "prediction"]
r"""
> **Predict.** Set the slider back to 1, and add an orange point deep in the blue. It makes an island of its own. How many voters does it take to make that island vanish? Guess, then try.
"""

# %% [markdown] tags=["slide", "explanation"] after=[{"n_neighbors": 1, "points": [["added", [-0.4, 1.2], 1]]}, {"n_neighbors": 2, "points": [["added", [-0.4, 1.2], 1]]}] shows=["With one voter, an orange point added inside the blue moon has a small orange island around it.", "With two voters, the same orange point sits in the blue region, and its island is gone."]
r"""
Two are enough: the point and a blue neighbour tie, and a tie goes to the first class, blue.
"""

# %% [markdown] tags=["slide"]
r"""
Under each picture are the numbers that matter, and one line of code that sums up the present state. To take that state with you, press **Copy code** and paste into a new cell. You get a whole script, with its imports and your edits to the points. It prints the panel's numbers, and changes none of the lesson's variables. From lesson 01 on, the panels also have **Show code**, which unfolds the function that computes their numbers.

Names that start with `c3.` are this course's own, and are written to be read: run `c3.KNeighborsClassifier??` in a cell to see. Classifiers without it are from [scikit-learn](https://scikit-learn.org), the library that you would use at work. You use both in the same way.
"""

# %% [markdown] tags=["slide"]
r"""
## A slider of your own

You can give a slider to any function that draws a picture. First write the function. This one fits a classifier with `k` voters, and draws its regions.
"""

# %% tags=["picture", "code-apart"]
def show_vote(k=5):
    model = c3.KNeighborsClassifier(n_neighbors=k).fit(moons.X, moons.y)
    c3.plot_decision_regions(model, moons.X, moons.y, **moons.names)
    # The text describes the picture to a screen reader.
    c3.show(f"The moons, and the two regions of a classifier with {k} voters.")


show_vote(k=5)

# %% [markdown] tags=["slide"]
r"""
Now copy these lines into a new cell, and run it. (The **+** button in the notebook's toolbar adds a cell.)

```python
from ipywidgets import interact

interact(show_vote, k=(1, 50));
```

`interact` makes a slider for `k`, from 1 to 50, and calls your function each time that the slider moves. The `;` stops the notebook from printing the function's name under the picture. This is slower than the course's panels, but it needs only the `ipywidgets` library, so you can use it in your own projects too.
"""

# %% [markdown] tags=["slide"]
r"""
## A map of the course

Here are three classifiers, trained on the same 60 points. The titles give their accuracy on 2,000 *test* points that none of them has seen.
"""

# %%
from types import SimpleNamespace

import matplotlib.pyplot as plt

models = {
    "a straight line": c3.LogisticRegression(),
    "a sum of bumps": c3.SVC(kernel="rbf", gamma=1),
    "a vote of 5": c3.KNeighborsClassifier(n_neighbors=5),
}
X, y = moons.X[:60], moons.y[:60]

# %% tags=["slide", "picture"]
_, axes = plt.subplots(1, 3, figsize=(8, 3), layout="constrained")
for ax, (name, model) in zip(axes, models.items()):
    answers = SimpleNamespace(predict=model.fit(X, y).predict)  # hide its workings
    c3.plot_decision_regions(answers, X, y, ax=ax, legend=False, **moons.names)
    ax.set_title(f"{name}: {model.score(moons.X_test, moons.y_test):.2f}")
c3.show("Three boundaries on the moons: a straight line, a smooth S, and a rough S.")

# %% [markdown] tags=["slide"]
r"""
The course has two parts. In **part one**, lessons 01 to 05 build the straight line, and make it give probabilities. Lessons 06 to 13 are about support vector machines, which keep a corridor clear around the boundary, and the kernels that bend it. The vote is lesson 14, and in lesson 15 you try them all on a table of your own.
"""

# %% [markdown] tags=["slide"]
r"""
| Lesson | Its question | You drag |
|---|---|---|
| [01 · The perceptron](01_perceptron.ipynb) | Why not use one classifier for everything? | the epoch |
| [02 · Sigmoid and logit](02_sigmoid_logit.ipynb) | How does a score become a probability? | $w$, $b$ |
| [03 · Log-likelihood](03_log_likelihood.ipynb) | What makes one $w$ and $b$ better than another? | the step size |
| [04 · Bias and variance](04_bias_variance.ipynb) | Why can a better fit predict worse? | the degree |
| [05 · The regularization path](05_regularization_path.ipynb) | What does $C$ do to each weight? | $C$ |
| [06 · Maximum margin](06_max_margin.ipynb) | Many lines separate; which is best? | the line |
| [07 · Constrained optimization](07_constrained_optimization.ipynb) | What does a constraint cost? | the constraint |
| [08 · The dual and SMO](08_svm_dual_smo.ipynb) | Why do so few points matter? | the solver's step |
| [09 · Slack](09_slack.ipynb) | What if no corridor between the classes is empty? | $C$ |
| [10 · More than two classes](10_multiclass.ipynb) | How do two-class machines choose among many? | $C$ |
| [11 · XOR and the kernel trick](11_xor_kernel_trick.ipynb) | Can a plane solve XOR? | the lift |
| [12 · The RBF kernel and γ](12_rbf_gamma.ipynb) | How far should one example's influence reach? | $\gamma$ |
| [13 · Kernel methods](13_kernel_methods.ipynb) | What else needs only dot products? | the kernel |
| [14 · Nearest neighbours](14_knn.ipynb) | Can remembering replace training? | $k$, $p$ |
| [15 · Your own data](15_your_own_data.ipynb) | Which model would you defend on your data? | $C$, $\gamma$, $k$, $p$ |
"""

# %% [markdown] tags=["slide"]
r"""
**Part two, "Into practice",** takes these classifiers from the plane to real problems. You need not wait for it: lessons 16 and 17 can follow 05 directly.

| Lesson | Its question | You drag |
|---|---|---|
| [16 · Rare classes](16_rare_classes.ipynb) | When is 89% accuracy worthless? | the threshold |
| [17 · Softmax and Newton's method](17_softmax_newton.ipynb) | How does logistic regression handle ten classes, and converge in ten steps? | a feature's scale |
| [18 · Text](18_text.ipynb) | How do you draw a boundary in 6,721 dimensions? | $C$; and you type a message |
| [19 · Trees and forests](19_trees_forests.ipynb) | Can twenty questions draw a boundary? | the depth, a point |
| [20 · One family](20_one_family.ipynb) | How good can any classifier be? | the number of rows |
"""

# %% [markdown] tags=["slide"]
r"""
You need a little NumPy, dot products, and first-year calculus. Keep the [glossary](glossary.md) and [formula sheet](formulas.md) to hand.

Allow about an hour for a lesson, and about half an hour more for its exercises and quiz. Each lesson opens with its own times. They are estimates from its length, so take longer if you work the derivations on paper. You can skip any part whose heading says *optional*: the rest of that lesson, its exercises and its quiz do not need it.

The course takes its outline, and its name, from the third chapter of Sebastian Raschka's *Python Machine Learning* (Packt, 2015), "A Tour of Machine Learning Classifiers Using Scikit-learn".
"""

# %% [markdown] tags=["slide"]
r"""
## How to work

**Predict, drag, explain.** Before a panel, you are asked what will happen. Commit to a guess before you touch anything: even a wrong one helps you learn. The answer is folded away under the panel, with a picture of what you should have seen.

**Exercises answer at once.** Replace the `...` and run the cell. In some lessons, a panel then runs on the function that you wrote. Get this one wrong on purpose first, by counting the right answers.
"""

# %% tags=["exercise"]
def accuracy(y, predictions):
    """The share of the predictions that equal the true labels y. Both are arrays."""
    return ...


exercises.accuracy.check(accuracy)

# %% [markdown]
r"""
**Quizzes explain every choice**, so open the wrong ones too.
"""

# %% tags=["slide", "quiz", "hide-input"]
exercises.quiz

# %% [markdown] tags=["slide"]
r"""
## Your progress

Each lesson ends with a link to its **problem set**, in the folder `problems`: a calculation, a function to write, a fault to find, and new data. Change a set's seed, and you get other numbers.

In your own copy of the course, this cell shows which exercises and problems you have solved, and where to go on. Run it again after you solve something. What you have solved once stays solved, even if you change the answer or the seed. Quizzes are not counted.
"""

# %%
from chapter3lib.problems.progress import progress

progress()

# %% [markdown] tags=["slide"]
r"""
**This copy is yours.** Edit any cell, and add your own. Starting the course again never changes a notebook that you have saved. To get a clean one, rename yours and start the course again.

**When you come back another day,** the panels are still pictures, and Python has forgotten the lesson's variables. Click a still picture to bring it back to life. That runs the cells from the top down to that one, and the page stays where it is. (If JupyterLab asks "Run Command?", choose **Trust**.) **Run ▸ Run All Cells** brings the whole lesson back, and takes you to its end. The code and answers that you typed and saved are kept, and exercises that you have not tried do not stop the run. The panels and the quizzes start again from their opening state.

If anything else looks stuck, choose **Kernel ▸ Restart Kernel and Run All Cells**.

Next: [01 · The perceptron](01_perceptron.ipynb).
"""
