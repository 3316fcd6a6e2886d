"""No default lets a model cheat, and none takes a real feature away."""

import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as bundled

from chapter3lib import datasets
from chapter3lib.tables.dataset import Dataset
from chapter3lib.tables.reading import read_table
from chapter3lib.workbench import groups, validation
from chapter3lib.workbench.features import usable
from chapter3lib.workbench.leaks import DATES, RUNNING, TWIN
from chapter3lib.workbench.recipes import Recipe
from chapter3lib.workbench.screening import NO_GROUPS
from chapter3lib.workbench.script import save
from chapter3lib.workbench.validation import Study, TooFewGroups
from tests.workbench.leaky import ROWS, dataset, noise, series, shuffled, subjects

pytestmark = pytest.mark.thorough

RANDOM, COUNT, KNN = np.random.RandomState(0), np.arange(ROWS), Recipe("KNN")
DAYS = pd.date_range("2020-01-01", periods=ROWS)
YES = COUNT >= ROWS / 2
MASS = np.sort(RANDOM.normal(4200, 800, ROWS).round())
LEAKS = {
    "patient": (1001 + COUNT, RUNNING),
    "Sample": (np.cumsum(RANDOM.randint(1, 500, ROWS)), RUNNING),
    "lfd": (np.cumsum(RANDOM.randint(1, 6, ROWS)), RUNNING),
    "tens": (5000 - 100 * COUNT, RUNNING),
    "blocks": (COUNT + 7000 * YES + 100, RUNNING),
    "date": (DAYS.strftime("%Y%m%d").astype(int), DATES),
    "x": (DAYS.strftime("%d%m%Y").astype(int), DATES),
    "month": (DAYS.strftime("%Y%m").astype(int), DATES),
    "serial day": (43831 + COUNT // 3, DATES),
    "v": (43831 + 1.37 * COUNT, DATES),
    "t": (1.6e9 + np.sort(RANDOM.rand(ROWS)) * 3e7, DATES),
    "timestamp": (1_600_000_000_000 + 977 * COUNT**2, DATES),
    "outcome_code": (YES.astype(int), TWIN),
    "status": (np.where(YES, "sick", "well"), TWIN),
    "with gaps": (np.where(COUNT % 5, YES, np.nan), TWIN),
    "with slips": ((YES ^ (COUNT % 150 == 7)).astype(int), TWIN),
    "only if ill": (np.where(YES, RANDOM.rand(ROWS), np.nan), TWIN),
    "Point": (1001 + COUNT, RUNNING),
    "barcode": (5 * 10**12 + np.cumsum(np.random.RandomState(1).geometric(1e-3, ROWS)), RUNNING),
    "when": (2020 + COUNT / 365, DATES),
    "stage": (YES * (1 + COUNT % 4), TWIN),
    "status_code": ((YES ^ (COUNT % 30 == 7)).astype(int), TWIN),
    "subtype": (np.array(list("pqrs"))[COUNT // 75], TWIN),
}
FEATURES = {
    "mass_g": MASS,
    "m": MASS,
    "weight": 3000 + np.cumsum(RANDOM.randint(1, 9, ROWS)),
    "salary": np.sort(RANDOM.randint(38_000, 48_000, ROWS)),
    "reaction time": np.sort(RANDOM.randint(200, 900, ROWS)),
    "rating": 1 + COUNT // 60 + YES,
    "clear cut": RANDOM.randint(0, 12, ROWS) + 20 * YES,
    "symptom": (YES ^ (COUNT % 10 == 0)).astype(int),
    "subject": RANDOM.choice(["maths", "art", "law", "music"], ROWS),
    "town": RANDOM.choice([f"town {n}" for n in range(15)], ROWS),
    "household": RANDOM.randint(1, 7, ROWS),
    "region_id": RANDOM.randint(1, 5, ROWS),
    "Household": RANDOM.randint(1, 13, ROWS),
    "finish_time_seconds": RANDOM.randint(13_000, 22_000, ROWS),
    "spend_per_day": RANDOM.randint(15_000, 45_000, ROWS),
    "wavenumber": RANDOM.normal(40_000, 150, ROWS),
    "platelets": np.sort(RANDOM.normal(43_000, 1500, ROWS).round()),
    "year": 2000 + RANDOM.randint(0, 20, ROWS),
}


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_is_left_out_in_any_order_of_rows_and_can_be_kept(name):
    values, reason = LEAKS[name]
    frame = noise().assign(**{name: values})
    for table in (frame, shuffled(frame)):
        study = Study(dataset(table))
        assert study.features.left_out == {name: reason}
    assert study.validate(Recipe()).mean < 0.62
    assert name in Study(dataset(frame), keep=[name]).features.columns


@pytest.mark.parametrize("name", FEATURES)
def test_a_real_feature_stays(name):
    study = Study(dataset(noise().assign(**{name: FEATURES[name]})))
    assert name in study.features.columns and study.notes == []


def test_among_three_classes_a_trait_of_one_stays_unless_it_is_named_after_it():
    frame = noise(classes=("bird", "fish", "frog"))
    bird = (frame.label == "bird").astype(int)
    frame = frame.assign(feathers=bird, is_bird=bird, k=pd.factorize(frame.label)[0])
    assert Study(dataset(frame)).features.left_out == {"is_bird": TWIN, "k": TWIN}


def test_a_date_or_a_label_in_several_columns():
    frame = noise(classes=("bird", "fish", "frog"))
    dummies = pd.get_dummies(frame.label, dtype=int).set_axis(list("PQR"), axis=1)
    for parts in (dummies, dummies[["Q", "R"]]):
        assert Study(dataset(frame.join(parts))).features.left_out == dict.fromkeys(parts, TWIN)
    dates = {"year": 2000 + COUNT // 30, "month": 1 + COUNT % 12, "day": 1 + COUNT % 28}
    assert Study(dataset(noise().assign(**dates))).features.left_out == dict.fromkeys(dates, DATES)


def test_a_category_that_decides_the_label_can_be_kept_as_a_plain_feature():
    frame = shuffled(noise().assign(country=np.array(list("ABCDEFGHIJKL"))[COUNT // 25]))
    assert Study(dataset(frame)).groups.column == "country"
    study = Study(dataset(frame), keep=["country"])
    assert study.groups is None and study.validate(Recipe()).mean == 1


def as_text(frame, name):
    return frame.assign(**{name: [f"P-{n}" for n in frame[name]]})


def uneven(frame):
    return frame.sample(frac=0.8, random_state=0).sort_index().reset_index(drop=True)


def oversampled_survey():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.randint(1, 6, (230, 5)), columns=list("abcde"))
    frame = frame.assign(label=["no"] * 200 + ["yes"] * 30)
    return pd.concat([frame, frame[200:].sample(170, replace=True, random_state=0)])


HIDDEN = {
    "numbered subjects": uneven(subjects(name="cow")),
    "numbered subjects, shuffled": shuffled(uneven(subjects(name="cow", spread=0.3))),
    "numbered subjects, and noise": uneven(subjects(name="cow", spread=9)),
    "a few coded subjects": as_text(subjects(8, 30, name="who"), "who"),
    "an oversampled survey": shuffled(oversampled_survey()),
    "near-copies beside another id": subjects(75, 4, 0.005, None).assign(user_id=COUNT % 31),
}


@pytest.mark.parametrize("name", HIDDEN)
def test_groups_that_are_harder_to_see(name):
    study = Study(dataset(HIDDEN[name]))
    assert study.groups is not None and set(study.features.columns) <= set("abcde")
    assert study.validate(KNN).mean < 0.7


def categories(one_hot):
    X = pd.DataFrame(np.random.RandomState(0).choice(list("pqrs"), (ROWS, 3)), columns=list("abc"))
    y = pd.Series(np.where((X.a == "p") | (X.b == "q"), "yes", "no"))
    return Dataset(pd.get_dummies(X, dtype=int) if one_hot else X, y, [])


def one_class_much_alike():
    """Its answers depend on each other, so it repeats far more than the other class does."""
    X = pd.DataFrame(np.random.RandomState(0).randint(1, 6, (ROWS, 5)), columns=list("abcde"))
    X.loc[100:, "b"] = X.loc[100:, "c"] = X.loc[100:, "d"] = X.a
    return Dataset(X, pd.Series(COUNT >= 100), [])


def loaded(load):
    return Dataset(*load(return_X_y=True, as_frame=True), [])


def moons():
    X, y = bundled.make_moons(ROWS, noise=0.05, random_state=0)
    return Dataset(pd.DataFrame(X, columns=["u", "v"]), pd.Series(y), [])


PLAIN = {
    "penguins": lambda: read_table(datasets.penguins_file(), "species"),
    "raw penguins": lambda: read_table(datasets.penguins_file(raw=True), "Species"),
    "iris": lambda: loaded(bundled.load_iris),
    "wine": lambda: loaded(bundled.load_wine),
    "categories": lambda: categories(False),
    "one-hot categories": lambda: categories(True),
    "a class of few kinds": one_class_much_alike,
    "moons": moons,
}


@pytest.mark.parametrize("name", PLAIN)
def test_an_ordinary_table_is_left_alone(name):
    data = PLAIN[name]()
    study = Study(data)
    assert study.groups is None and study.features.columns == usable(data.X).columns


TOGETHER = {  # a table whose groups are runs of rows, and the length of a run
    "an id, and noise": (subjects(20, 15, 9, "patient_id"), 15),
    "similar rows": (subjects(), 10),
    "a name that says nothing": (subjects(name="who"), 10),
    "text ids": (as_text(subjects(name="who"), "who"), 10),
    "three classes": (subjects(classes=list("xyz")), 10),
    "no id": (subjects(name=None, spread=0.05), 10),
    "copies": (subjects(ROWS, 4, 0, None), 4),
    "copies with ids of their own": (subjects(75, 4, 0, None).assign(Id=COUNT), 4),
    "near-copies": (subjects(75, 4, 0.005, None), 4),
}


@pytest.mark.parametrize("name", TOGETHER)
def test_a_group_is_whole_in_the_test_split_the_folds_and_the_thresholds_folds(name):
    frame, length = TOGETHER[name]
    frame = frame.sample(frac=1, random_state=0)
    study, truth = Study(dataset(frame)), frame.index.to_numpy() // length
    train = truth[study.y_train.index]
    assert not set(train) & set(np.delete(truth, study.y_train.index))
    for fit, held in study.folds(study.y_train):
        assert not set(train[fit]) & set(train[held])
    inner = (
        study.model(Recipe(threshold=True), study.y_train.iloc[fit]).cv
        if len(study.classes) == 2
        else []
    )
    assert all(not set(train[fit][a]) & set(train[fit][b]) for a, b in inner)
    assert study.features.columns == list("abcd") and study.validate(KNN).mean < 0.7


@pytest.mark.parametrize("frame", [subjects(name=None, spread=0.1, seed=1), shuffled(series(1))])
def test_clumps_that_touch_and_a_time_series(frame):
    honest, flattered = (Study(dataset(frame), group=g).validate(KNN) for g in (None, NO_GROUPS))
    assert honest.mean < 0.7 and flattered.mean > 0.8


def test_a_named_group_overrules_the_guess_and_a_choice_of_features_moves_no_row():
    data = dataset(subjects().assign(site=np.array(list("uvwxyz"))[COUNT // 10 % 6]))
    study = Study(data, group="site")
    assert study.groups.count == 6 and "only 4 folds" in study.grouping
    assert "site" not in study.features.columns and len(study.validate(KNN).folds) == 4
    assert Study(data, ["a"]).y_train.index.equals(Study(data).y_train.index)


def test_a_class_in_one_group_is_refused():
    frame = subjects()
    frame.loc[frame.subject == 1, "label"] = "odd"
    with pytest.raises(TooFewGroups, match="'odd' lies in only 1 of the 30"):
        Study(dataset(frame))


def test_repeated_texts_stay_together():
    frame = subjects(75, 4, 9, None)
    frame["note"] = [f"Word{n // 4} and{'!' * (n % 4)} more{n // 4}" for n in COUNT]
    honest, flattered = (Study(dataset(frame), words=["note"], group=g) for g in (None, NO_GROUPS))
    assert honest.validate(Recipe()).mean < 0.65 and flattered.validate(Recipe()).mean > 0.8


def test_the_script_repeats_the_split_and_the_scores(tmp_path, monkeypatch):
    monkeypatch.setattr(validation, "SLOW_ROWS", 60)
    monkeypatch.setattr(groups, "BUNDLES", 24)
    many = Study(dataset(subjects().rename(columns={"a": "group"})), metric="balanced accuracy")
    few = Study(dataset(subjects(6, 10)))
    assert many.validate(KNN).rows == 60
    assert "too few groups" in few.validate(Recipe(threshold=True)).note
    for study, recipe in [
        (many, KNN),
        (many, Recipe(threshold=True)),
        (few, Recipe(threshold=True)),
    ]:
        found = runpy.run_path(save(study, recipe, tmp_path)[0])
        assert found["scores"] == pytest.approx(study.validate(recipe).folds)
        assert found["test_score"] == pytest.approx(study.test(recipe))
        assert not set(found["groups"][found["y_train"].index]) & set(
            found["groups"][found["y_test"].index]
        )
