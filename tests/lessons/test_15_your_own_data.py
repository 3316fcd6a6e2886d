import numpy as np
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_digits
from sklearn.dummy import DummyClassifier
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_recall_fscore_support
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, RobustScaler, StandardScaler
from sklearn.svm import SVC, LinearSVC

import chapter3lib as c3
from chapter3lib.datasets import folds
from chapter3lib.exercises import your_own_data as exercises
from chapter3lib.panels import your_own_data as panels
from chapter3lib.tables.dataset import Dataset
from chapter3lib.tables.reading import read_table
from chapter3lib.workbench.forms.bench import Bench
from chapter3lib.workbench.forms.choosing import UPLOAD_LIMIT, Workbench
from chapter3lib.workbench.forms.record import FOLDER
from chapter3lib.workbench.recipes import Recipe
from chapter3lib.workbench.validation import RAREST, Study
from tests.formulas import is_zero, parse
from tests.workbench.test_workbench import words


@pytest.fixture(scope="module")
def tumours():
    """One workbench, which the tests leave on its opening table, so that its folds are kept."""
    return Workbench(Bench())


def test_the_tumours(tumours, says, read):
    bench = tumours.bench
    study, panel = bench.study, panels.fold_scores(bench)
    says(f"{len(study.y)} breast tumours, each with {len(bench.features)} measurements")
    says(f"fewer than {RAREST} rows", f"up to {UPLOAD_LIMIT // 10**6} MB")
    baseline, *five = results = study.compare()
    assert read(panel) == {s.recipe.model: f"{s.mean:.3f} ± {s.sd:.3f}" for s in results}
    assert f"scores {baseline.mean:.3f} in accuracy" in words(tumours)
    means, sds = [s.mean for s in five], [s.sd for s in five]
    says(f"from {min(means):.3f} to {max(means):.3f}, against a baseline of {baseline.mean:.3f}")
    says(f"SDs are {min(sds):.3f} to {max(sds):.3f}", f"The RBF SVM scores {means[3]:.3f}")
    _, logistic, linear, rbf, _ = right = [s.confusion.trace() for s in five]
    assert linear == max(right) == logistic + 1 == rbf + 3
    says(f"one tumour in {len(study.y_train)}")
    unscaled = study.validate(Recipe("RBF SVM", scale=False)).mean
    says(f"falls to {unscaled:.3f}")
    assert means[3] - unscaled > max(means) - min(means)
    for end in ({"C": 0.001}, {"gamma": 100}):
        assert read(panel, **end)["RBF SVM"] == read(panel)["baseline"]
    timid = study.validate(Recipe("RBF SVM", C=0.001)).confusion
    assert not timid[:, study.classes.index("malignant")].any()
    tests = [study.test(s.recipe) for s in five]
    says(f"below their CV scores: from {min(tests):.3f} to {max(tests):.3f}")
    assert np.all(np.less(tests, means)) and five[np.argmax(tests)].recipe.model.startswith("log")
    n = len(study.y) - len(study.y_train)
    sd = np.sqrt(0.95 * 0.05 / n)
    says(f"$q = 0.95$ and the {n} test tumours that is {sd:.3f}, about three")
    assert (round(n * sd), round(n * np.ptp(tests))) == (3, 2)


def test_the_slices(tumours, says):
    panel = panels.regions(tumours.bench)

    def on_own_colour(name):
        scene, recipe = panel.canvas.scene[0], Recipe(name)
        model = scene.live.study.pipeline(recipe).fit(scene.live.X, scene.live.y)
        predicted = model.predict(scene.plane.lift(scene.points))
        assert np.array_equal(predicted, model["model"].predict(scene.rows(scene.points)))
        return np.mean(predicted == scene.live.y)

    def distance():
        cut = panel.canvas.scene[0]
        return np.linalg.norm(cut.rows(cut.points) - cut.live.prepared, axis=1).mean()

    closest = distance()
    assert min(map(on_own_colour, ("RBF SVM", "KNN"))) > 0.9
    assert "other components are held at 0" in panel.canvas.figure.get_supxlabel()
    panel.set(across="mean radius")
    assert "filled in" in panel.readout.note
    panel.set(up="mean texture")
    assert distance() > closest
    says("that slice passes closer", "more than a third of the points lie on the wrong colour")
    assert [round(on_own_colour(name), 2) for name in ("RBF SVM", "KNN")] == [0.63, 0.63]
    assert "other 28 features are held at their medians" in panel.canvas.figure.get_supxlabel()
    panel.reset()
    panel.set(gamma=100)
    assert not panel.canvas.scene[1][0].images[0].get_array().std(axis=(0, 1)).any()


def test_the_medical_test_by_hand(says):
    counts = [940, 10, 40, 10]
    y, predicted = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    says("| **truly well** | {} | {} | | **truly ill** | {} | {} |".format(*counts))
    precision, recall, f1, _ = precision_recall_fscore_support(y, predicted)
    says(f"TP/(TP + FN) = {recall[1]:g}$", f"TP/(TP + FP) = {precision[1]:g}$")
    says(f"20/70 = {f1[1]:.3f}", f"the recall is {recall[0]:.3f} and F1 is {f1[0]:.3f}")
    says(f"right | {np.mean(y == predicted):.3f} |", f"also scores {np.mean(y == 0):g}")
    says(f"recalls | {recall.mean():.3f} |", f"F1 | {f1.mean():.3f} |")


def test_metrics_and_exercises(says):
    chain = r"\frac{2}{1/\mathrm{recall} + 1/\mathrm{precision}} = \frac{2\,TP}{2\,TP + FN + FP}"
    says(chain)
    chain = chain.replace(r"\mathrm{recall}", "(TP/(TP + FN))")
    chain = chain.replace(r"\mathrm{precision}", "(TP/(TP + FP))")
    letters = chain.replace("TP", "a").replace("FN", "u").replace("FP", "v")
    left, right = map(parse, letters.split(" = "))
    assert is_zero(left - right)
    y = np.arange(100) < 10
    always = DummyClassifier().fit(y[:, None], y).predict(y[:, None])
    assert exercises.baseline_f1.check(f1_score(y, always, average="macro")).status == "right"
    penguins = read_table(c3.datasets.penguins_file(), label="species")
    says(f"{len(penguins.y)} birds of three species")


def test_the_test_scores_are_below_cv_by_the_luck_of_the_split(tumours, says):
    study, gaps = tumours.bench.study, []
    X, y = study.X.to_numpy(), study.codes(study.y)
    for seed in range(1, 21):
        X_fit, X_test, y_fit, y_test = train_test_split(
            X, y, test_size=0.3, stratify=y, random_state=seed
        )
        parts = [(X_fit[a], y_fit[a], X_fit[b], y_fit[b]) for a, b in folds().split(X_fit, y_fit)]
        scores = []
        for A, a, B, b in [*parts, (X_fit, y_fit, X_test, y_test)]:
            A, B = ((rows - A.mean(axis=0)) / A.std(axis=0) for rows in (A, B))
            models = [recipe.classifier().fit(A, a) for recipe in tumours.bench.recipes()]
            scores.append([np.mean(model.predict(B) == b) for model in models])
        gaps.append(scores[-1] - np.mean(scores[:-1], axis=0))
    says("Over 20 other splits, the test scores are above the CV scores about as often as below")
    assert 0.4 <= np.mean(np.array(gaps) > 0) <= 0.6


def test_the_optional_part(says):
    bench = Bench()
    bench.go_to("diabetes")
    study = bench.study
    says(f"Of {len(study.y)} patients", f"the {(study.y == 'worst tenth').sum()} whose illness")
    plain, baseline = (study.validate(Recipe(m)) for m in ("logistic regression", "baseline"))
    says(f"accuracy is {plain.mean:.2f} against the baseline's {baseline.mean:.2f}")
    says(f"only {plain.confusion[1, 1]} of the {plain.confusion[1].sum()} positive")
    bench.change(metric="balanced accuracy")
    says(f"from {bench.study.validate(Recipe()).mean:.2f} to above 0.8")
    for remedy in ("weighted", "threshold"):
        scores = bench.study.validate(Recipe(**{remedy: True}))
        assert scores.mean > 0.8 and scores.confusion.trace() < plain.confusion.trace()
        assert np.all(scores.confusion[:, 1] > plain.confusion[:, 1])
    for metric, chance in [("average precision", 33 / 309), ("ROC AUC", 0.5)]:
        bench.change(metric=metric)
        recipes = Recipe("baseline"), Recipe(), Recipe(weighted=True)
        none, usual, weighted = (bench.study.validate(recipe).mean for recipe in recipes)
        assert none == pytest.approx(chance, abs=1e-4) and abs(usual - weighted) < 0.01
    says(f"its ROC AUC is {usual:.2f}", "Neither needs standardized numbers")
    raw, scaled = (bench.study.validate(Recipe("decision tree", s)) for s in (False, True))
    assert raw.mean == pytest.approx(scaled.mean, abs=0.02)


def test_rows_that_belong_together(cells, says):
    run = {"np": np, "cross_val_score": cross_val_score, "folds": folds()}
    for start in ("import pandas", "from sklearn.model_selection import StratifiedGroupKFold"):
        exec(next(cell.source for cell in cells if cell.source.startswith(start)), run)
    table = run["visits"].assign(patient=run["patient"])
    (each,) = set(table.patient.value_counts())
    says(f"has {table.patient.nunique()} patients, and each patient was measured {each} times")
    says(f"Without groups, the score is {run['without'].mean():.2f}")
    says(f"With groups, the score is {run['with_groups'].mean():.2f}, which is no better than")
    assert run["ill"].mean() == 0.5 and abs(run["with_groups"].mean() - 0.5) < 0.1
    study = Study(Dataset(table, run["pd"].Series(run["ill"]), []))
    assert "'patient' (40 groups)" in study.grouping


def test_pixels_may_do_better_as_they_are(says):
    says("such as pixels, may do better as they are", f"a folder `{FOLDER}`")
    digits, knn = load_digits(return_X_y=True), Recipe("KNN", k=1).classifier()
    models = knn, make_pipeline(StandardScaler(), knn)
    raw, scaled = (cross_val_score(model, *digits, cv=folds()).mean() for model in models)
    assert raw > scaled + 0.01


@pytest.mark.parametrize(
    "exercise, good, bad",
    [
        ("rare_class", ["1/2", "50%", np.array([0.5]), "0,5", 50], [0.501, 0.49, 98, 1]),
        ("baseline_f1", [9 / 19, "0.9/1.9", 0.4737, "47.4%"], [0.47, 0.473, 0.4745, "q/(1+q)"]),
        ("rare_class", ["half", "a half", "one half"], ["not half"]),
        ("baseline_f1", [("q/(1+q)", 0.474), "q/(q+1), 0.474"], [("q/2", 0.474), ("q/(1+q)", 0.5)]),
    ],
)
def test_typed_answers(exercise, good, bad):
    statuses = [getattr(exercises, exercise).check(answer).status for answer in good + bad]
    assert statuses == ["right"] * len(good) + ["wrong"] * len(bad)


FILL, SCALE = SimpleImputer(strategy="median"), StandardScaler()


def fitted(*steps, rows=lambda X, train: train):
    def build_pipeline(X, y, train):
        return clone(make_pipeline(*steps)).fit(X[rows(X, train)], y[rows(X, train)])

    return build_pipeline


def backwards(X):
    return list(range(X.shape[1]))[::-1]


def by_hand(X, y, train, medians_of=lambda X, train: X[train]):
    medians = np.nanmedian(medians_of(X, train), axis=0)
    fill = FunctionTransformer(lambda rows: np.where(np.isnan(rows), medians, rows))
    return make_pipeline(fill, StandardScaler(), SVC()).fit(X[train], y[train])


def refitted(labels):
    def build_pipeline(X, y, train):
        model = fitted(FILL, SCALE, SVC())(X, y, train)
        model[-1].fit(*labels(model[:-1].transform(X), y, train))
        return model

    return build_pipeline


RIGHT = {
    "nested": fitted(make_pipeline(FILL, SCALE), SVC()),
    "nested at the end": fitted(FILL, make_pipeline(SCALE, SVC(kernel="linear", C=5))),
    "a ColumnTransformer": fitted(
        make_column_transformer((make_pipeline(FILL, SCALE), backwards)), SVC()
    ),
    "our own SVC": fitted(FILL, SCALE, c3.SVC()),
    "one against the rest": fitted(FILL, SCALE, OneVsRestClassifier(SVC())),
    "ours, one against one": fitted(FILL, SCALE, c3.OneVsOne(c3.SVC())),
    "a step that does nothing": fitted(FILL, "passthrough", SCALE, SVC()),
    "rows in another order": fitted(FILL, SCALE, SVC(), rows=lambda X, train: np.sort(train)),
    "a search": fitted(FILL, SCALE, GridSearchCV(SVC(), {"C": [1, 10]}, cv=2)),
    "by hand": by_hand,
}
WRONG = {
    "no centring": (fitted(FILL, StandardScaler(with_mean=False), SVC()), "NO_SCALING"),
    "an idle scaler": (
        fitted(FILL, StandardScaler(with_mean=False, with_std=False), SVC()),
        "NO_SCALING",
    ),
    "no scaler": (fitted(FILL, SVC()), "NO_SCALING"),
    "min-max": (fitted(FILL, MinMaxScaler(), SVC()), "NO_SCALING"),
    "robust": (fitted(FILL, RobustScaler(), SVC()), "NO_SCALING"),
    "scaled first": (fitted(SCALE, FILL, SVC()), "ORDER"),
    "zeros": (fitted(SimpleImputer(strategy="constant"), SCALE, SVC()), "NO_MEDIANS"),
    "neighbours": (fitted(KNNImputer(), SCALE, SVC()), "NO_MEDIANS"),
    "no support vectors": (fitted(FILL, SCALE, LinearSVC()), "NO_SVM"),
    "logistic": (fitted(FILL, SCALE, LogisticRegression()), "NO_SVM"),
    "no model": (fitted(FILL, SCALE), "NO_SVM"),
    "a column lost": (
        fitted(make_column_transformer((FILL, slice(0, 2))), SCALE, SVC()),
        "OTHER_COLUMNS",
    ),
    "the first rows": (
        fitted(FILL, SCALE, SVC(), rows=lambda X, train: np.arange(len(train))),
        "LEAKED",
    ),
    "rows with gaps dropped": (
        fitted(SCALE, SVC(), rows=lambda X, train: train[~np.isnan(X[train]).any(axis=1)]),
        "NO_FILLING",
    ),
    "medians of every row": (lambda *case: by_hand(*case, lambda X, _: X), "LEAKED"),
    "only the SVM leaks": (refitted(lambda X, y, train: (X, y)), "LEAKED"),
    "labels out of step": (refitted(lambda X, y, t: (X[t], y[np.sort(t)])), "OTHER_ROWS"),
    "a row short": (fitted(FILL, SCALE, SVC(), rows=lambda X, train: train[1:]), "NO_MEDIANS"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_pipeline_that_does_the_right_thing(name):
    feedback = exercises.build_pipeline.check(RIGHT[name])
    assert feedback.status == "right", feedback.markdown


@pytest.mark.parametrize("name", WRONG)
def test_a_pipeline_that_does_not(name):
    attempt, remark = WRONG[name]
    assert (
        f"Not yet.** {getattr(exercises, remark)}"
        in exercises.build_pipeline.check(attempt).markdown
    )


def test_the_forest_also_draws_features_at_random(says):
    says("each question chosen from a random few of the features")
    forest = Recipe("random forest").classifier()
    assert forest.bootstrap and forest.max_features == "sqrt"
