"""`explore`: what it says of a table that it cannot use, its menus, and the code that it gives."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import svm
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, RepeatedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import chapter3lib as c3
from chapter3lib.live.code import Needs, code_of, table_code
from tests.helpers import Browser

moons, iris = c3.datasets.moons(), load_iris(return_X_y=True)
MOONS = moons.X[:80], moons.y[:80]
birds = pd.read_csv(c3.datasets.penguins_file()).iloc[::3]
BIRDS = birds.drop(columns="species"), birds["species"]


@pytest.mark.parametrize("model", [svm.SVC(), c3.SVC(), make_pipeline(SimpleImputer(), svm.SVC())])
def test_text_features_get_one_line(model):
    with pytest.raises(
        ValueError, match="text or dates in 'island', 'sex'.*OneHotEncoder"
    ) as error:
        c3.explore(model, *BIRDS)
    assert "\n" not in str(error.value)


def test_dates_and_gaps_get_one_line():
    numbers = BIRDS[0].select_dtypes("number")
    with pytest.raises(ValueError, match="values. in 'bill_length_mm', .*row 1.*SimpleImputer"):
        c3.explore(svm.SVC(), numbers, BIRDS[1])
    with pytest.raises(ValueError, match="text or dates in 'day'"):
        c3.explore(svm.SVC(), numbers.fillna(0).assign(day=pd.Timestamp(2024, 1, 1)), BIRDS[1])


def test_a_tree_on_all_four_iris_columns():
    panel = c3.explore(DecisionTreeClassifier(), *iris, max_depth=(1, 6))
    assert "features=(2, 3)" in panel.readout.note
    panel.set(max_depth=3)
    ax = panel.canvas.figure.axes[0]
    assert len(np.unique(ax.images[0].get_array().reshape(-1, 4), axis=0)) == 3
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("feature 2", "feature 3")
    asked = c3.explore(DecisionTreeClassifier(max_depth=3), *iris, features=(0, 1))
    assert asked.readout.note == "Every point lies on one colour: try features=(2, 3)."


def test_a_menu_that_holds_none():
    panel = c3.explore(DecisionTreeClassifier(), *MOONS, max_depth=[1, 2, None])
    assert panel.controls["max_depth"].describe()["names"] == ["1", "2", "None"]
    page = Browser(panel)
    for depth, fits in [(None, True), (1, False), (None, True)]:
        page.move(max_depth=depth)
        assert (panel.readout.numbers["training accuracy"] == "1.000") == fits
        assert panel.settings == f"max_depth = {depth}"


def test_a_menu_of_models_leaves_them_unfitted():
    options = [svm.SVC(), LogisticRegression()]
    panel = c3.explore(Pipeline([("last", svm.SVC())]), *MOONS, last=options, last__C=(1, 9))
    panel.set(last=options[1], last__C=5)
    assert panel.readout.code == "Pipeline(steps=[('last', LogisticRegression(C=5.0))]).fit(X, y)"
    assert [vars(option) for option in options] == [vars(svm.SVC()), vars(LogisticRegression())]


def test_the_same_values_give_the_same_picture():
    panel = c3.explore(RandomForestClassifier(3), *MOONS, max_depth=(1, 9))
    before = panel.image.tobytes()
    panel.set(max_depth=1)
    assert panel.image.tobytes() == before and "random_state=0" in panel.readout.code


@pytest.mark.parametrize(
    "model, line",
    [
        (c3.SVC(C=np.inf), "c3.SVC(C=np.inf)"),
        (svm.SVC(C=np.float64(2)), "SVC(C=2.0)"),
        (c3.OneVsRest(c3.LogisticRegression()), "c3.OneVsRest(model=c3.LogisticRegression())"),
        (make_pipeline(StandardScaler(), c3.SVC()), "make_pipeline(StandardScaler(), c3.SVC())"),
    ],
)
def test_the_line_of_code_names_the_same_model(model, line):
    assert c3.explore(model, *MOONS).readout.code == f"{line}.fit(X, y)"


def prepared(last):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = (numbers, make_column_selector(dtype_include="number"))
    return make_pipeline(make_column_transformer(columns, remainder=OneHotEncoder()), last)


def own_kernels(X=moons.X[:3], width=2):
    """They use a module, an import, each other, and a variable that the script also wants."""

    def bump(A: np.ndarray, B, scale=width):
        return rbf_kernel(A - X.mean(), B - X.mean()) ** scale

    return [lambda A, B: A @ B.T, lambda A, B: bump(A, B) * np.sqrt(width), bump]


def by_name():
    pick = make_column_transformer(("passthrough", BIRDS[0].columns[1:3]))
    fill = SimpleImputer().set_output(transform="pandas")
    return make_pipeline(fill, pick, c3.KNeighborsClassifier())


KERNELS = [partial(rbf_kernel, gamma=9), *own_kernels()]
SEARCH = GridSearchCV(svm.SVC(), {"C": np.array([1, 9])}, scoring="f1")
SEARCH.cv = RepeatedKFold(n_splits=2, n_repeats=1, random_state=0)
SQUASHED = make_pipeline(FunctionTransformer(expit), c3.LogisticRegression())
AS_KINDS = BIRDS[0].astype({"island": "category", "sex": "category"}), BIRDS[1]
PANELS = {
    "ours": lambda: c3.explore(c3.KNeighborsClassifier(), *MOONS, n_neighbors=(1, 20)),
    "ours, wrapped": lambda: c3.explore(c3.OneVsOne(c3.SVC()), *iris, model__C=(0.01, 1)),
    "a function as a step": lambda: c3.explore(SQUASHED, *MOONS, logisticregression__C=(1, 99)),
    "text and gaps": lambda: c3.explore(prepared(svm.SVC()), *BIRDS, svc__C=(0.01, 0.1)),
    "a text axis": lambda: c3.explore(prepared(c3.SVC()), *BIRDS, features=("sex", "year")),
    "components": lambda: c3.explore(prepared(LogisticRegression(C=0.01)), *BIRDS, features="pca"),
    "categories": lambda: c3.explore(HistGradientBoostingClassifier(max_iter=2), *AS_KINDS),
    "an object array": lambda: c3.explore(
        make_pipeline(make_column_transformer((OneHotEncoder(), [0, 5])), c3.SVC()),
        *(part.to_numpy() for part in BIRDS),
    ),
    "columns by name": lambda: c3.explore(by_name(), BIRDS[0].iloc[:, 1:5], BIRDS[1]),
    "a sample": lambda: c3.explore(prepared(svm.SVC(C=0.2)), *BIRDS, max_rows=50),
    "chance": lambda: c3.explore(RandomForestClassifier(3), *MOONS, max_depth=[2, None]),
    "a search": lambda: c3.explore(SEARCH, *MOONS),
    "own kernels": lambda: c3.explore(svm.SVC(), *MOONS, kernel=KERNELS),
}


QUICK = ["ours", "text and gaps", "a sample", "own kernels"]  # tests/slow has the rest


@pytest.mark.parametrize("name", QUICK)
def test_the_script_fits_the_panels_model_to_the_panels_points(name, capsys):
    check_script(name, capsys)


def check_script(name, capsys):
    panel = PANELS[name]()
    cloud = panel.values["points"]
    edited = cloud.moved(0, cloud.X[-1] * 1.01).added(cloud.X[0], 1).removed(5)
    ends = {n: control.stops()[-1] for n, control in panel.controls.items() if n != "points"}
    for state in [{"kernel": k} for k in KERNELS] if name == "own kernels" else [ends]:
        panel.change(state | {"points": edited}, draft=True)
        script, numbers = panel.script(), panel.readout.numbers
        exec(script.replace("\n\n\nfrom_the_panel()", "\n    return locals()"), names := {})
        found = names["from_the_panel"]()
        assert capsys.readouterr().out == f"training accuracy: {numbers['training accuracy']}\n"
        assert len(found["y"]) == int(numbers["points"]) and "__main__" not in script
        last = found["model"][-1] if hasattr(found["model"], "steps") else found["model"]
        if hasattr(last, "support_"):
            assert len(last.support_) == int(numbers["support vectors"])
    assert ("stratified" in script) == (name == "a sample")
    if np.shape(found.get("X_", found["X"]))[1] == 2:
        assert np.array_equal(found.get("X_", found["X"]), edited.X)


@pytest.mark.parametrize("names", ["abcdefg", "aabbccd", range(7)])
def test_a_table_comes_back_with_its_types(names):
    columns = [
        [0.1 + 0.2, np.nan],
        ['it\'s "x"\n', None],
        pd.Categorical(["hi", None], ["lo", "hi"], ordered=True),
        pd.to_datetime(["2024-02-01 12:00", None]),
        pd.array([True, None], dtype="boolean"),
        [True, False],
        pd.array(["é", None], dtype="string"),
    ]
    table = pd.DataFrame(dict(enumerate(columns))).set_axis(list(names), axis=1)
    again = eval(table_code(table, Needs()), {"np": np, "pd": pd})
    pd.testing.assert_frame_equal(again, table, check_exact=True)


def test_two_classes_of_one_name():
    from sklearn.gaussian_process.kernels import Sum
    from sympy import Sum as Other

    code = code_of([Sum, Other], needs := Needs())
    exec("\n".join([*needs.lines(), f"both = {code}"]), names := {})
    assert names["both"] == [Sum, Other]


def searched(grid):
    return GridSearchCV(svm.SVC(), grid, cv=2)


@pytest.mark.parametrize(
    "model, control",
    [
        (searched({"C": [0.01, 10]}), "estimator__C"),
        (searched([{"C": [0.01]}, {"C": [10]}]), "estimator__C"),
        (Pipeline([("last", searched({"C": [0.01, 10]}))]), "last__estimator__C"),
    ],
)
def test_a_control_that_a_search_overrules(model, control):
    assert c3.explore(model, *MOONS, **{control: (1, 9)}).readout.note == (
        f"The search sets {control} itself, so that control has no effect. The search chose C=10."
    )


def test_the_searchs_choice_follows_the_other_controls():
    grid = {"C": [0.5, 1000]}
    panel = c3.explore(searched(grid), *MOONS, estimator__gamma=(1e-3, 1e3))
    for gamma in (0.3, 30):
        panel.set(estimator__gamma=gamma)
        best = searched(grid).set_params(estimator__gamma=gamma).fit(*MOONS).best_params_["C"]
        assert panel.readout.note == f"The search chose C={best}."


def test_a_control_that_the_kernel_does_not_use():
    panel = c3.explore(c3.SVC(), *MOONS, gamma=(0.1, 10), kernel=["rbf", "linear"])
    for kernel, note in [("linear", "The linear kernel does not use gamma."), ("rbf", "")]:
        panel.set(kernel=kernel)
        assert panel.readout.note == note


def test_the_reason_for_other_features_is_given_only_while_it_holds():
    table = pd.read_csv(c3.datasets.penguins_file()).dropna()
    X, y = table.select_dtypes("number"), table["species"]
    panel = c3.explore(DecisionTreeClassifier(max_depth=1), X, y, max_depth=(1, 6))
    for depth, flat in [(1, True), (4, False), (1, True)]:
        panel.set(max_depth=depth)
        assert ("one colour" in panel.readout.note) == flat


@pytest.mark.filterwarnings("default")
def test_a_warning_is_a_note_for_as_long_as_it_holds(recwarn):
    panel = c3.explore(LogisticRegression(max_iter=1), *MOONS, max_iter=(1, 100))
    for steps in (1, 100, 1):
        panel.set(max_iter=steps)
        assert ("failed to converge" in panel.readout.note) == (steps == 1)
        assert panel.message == panel.readout.alert == "" and "http" not in panel.readout.note
    assert not recwarn.list
