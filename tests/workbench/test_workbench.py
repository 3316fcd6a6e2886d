"""Lesson 15's forms and panels, on a learner's own tables."""

import re
import runpy
from html import unescape
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict, cross_val_score

import chapter3lib as c3
from chapter3lib.live.saving import WIDGET, keep_stills
from chapter3lib.panels import your_own_data as panels
from chapter3lib.panels.your_own_data import forms
from chapter3lib.panels.your_own_data.panels import WAITING
from chapter3lib.plotting.grid import label_grid
from chapter3lib.plotting.style import limits_of, tint
from chapter3lib.workbench.forms.bench import Bench, shared
from chapter3lib.workbench.forms.choosing import UPLOAD_LIMIT, Metric, Scaling, Workbench
from chapter3lib.workbench.forms.deciding import Script, Tuning, Verdict
from chapter3lib.workbench.forms.extras import Extras
from chapter3lib.workbench.forms.record import FOLDER
from chapter3lib.workbench.metrics import COUNTING
from chapter3lib.workbench.pictures.folds import Live
from chapter3lib.workbench.recipes import MODELS, Recipe
from chapter3lib.workbench.validation import Study
from tests.helpers import ROOT, Browser
from tests.panels.test_every_panel import assert_nothing_is_clipped
from tests.panels.test_scripts import check_script
from tests.workbench.leaky import noise, subjects

pytestmark = pytest.mark.thorough

AWKWARD = ["<b>x</b>", "$a_b$", "=1+1", 'it\'s "so"']


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture(scope="module")
def tumours():
    """One workbench for the tests that leave it on its opening table, so its folds are kept."""
    return Workbench(Bench())


def table(rows=60, names=("a", "b", "c", "kind"), classes=("no", "yes")):
    random = np.random.RandomState(0)
    y = np.arange(rows) % len(classes)
    numbers = (random.randn(2, rows) + y).round(3)
    columns = [*numbers, random.choice(classes, rows), np.array(classes)[y]]
    return pd.DataFrame(dict(zip(names, columns)))


def csv(frame):
    return frame.to_csv(index=False).encode()


def upload(form, content, name="mine.csv", size=None):
    file = {"name": name, "size": len(content) if size is None else size}
    form.upload._handle_custom_msg(file, [memoryview(content)] if content else [])


def words(form):
    """What the page shows of a form."""
    return unescape(re.sub("<.*?>", " ", form.alert.value + form.body.value))


def test_a_new_metric_keeps_the_plane(bench):
    bench.open(BytesIO(csv(table())), "mine.csv")
    panel = panels.regions(bench)
    panel.set(across="b", up="a")
    bench.change(metric="macro F1")
    assert panel.canvas.scene[0].plane.axis_names == ("b", "a")


def test_the_workbench_says_what_it_leaves_out(bench):
    form = Workbench(bench)
    shown = form.body.value.count("<th ") - 2  # the label, and the count itself
    assert f"… and {30 - shown} more" in words(form) and shown >= 3
    form.columns.value = ("mean radius",)
    assert form.columns.description == "Features (1 of 30)" and "… and" not in words(form)
    Metric(bench).metric.value = "macro F1"
    assert form.metric.value == bench.study.metric == "macro F1"


@pytest.mark.parametrize("metric", COUNTING)
def test_kept_folds_score_as_the_whole_pipeline_does(bench, metric):
    bench.go_to("penguins")
    bench.change(label="sex", metric=metric)
    live = Live(bench.study, Recipe())
    recipe = live.recipe("RBF SVM", 10, 3, 5, 2)
    study = live.study
    for each in (recipe, Recipe("baseline")):
        arguments = study.pipeline(each), study.X_train, study.y_train
        whole = cross_val_score(*arguments, cv=c3.datasets.folds(), scoring=COUNTING[metric])
        assert np.allclose(study.validate(each).folds, whole)
        predicted = cross_val_predict(*arguments, cv=c3.datasets.folds())
        assert np.array_equal(
            study.validate(each).confusion, confusion_matrix(study.y_train, predicted)
        )
    assert 0.7 < study.validate(recipe).mean < 1


def test_everything_follows_an_upload_and_its_text_stays_text(bench, tmp_path, capsys):
    form, tuning, verdict = Workbench(bench), Tuning(bench), Verdict(bench)
    upload(form, csv(table()))
    script, shown = Script(bench, tmp_path), [panels.fold_scores(bench), panels.regions(bench)]
    page = Browser(shown[1])
    upload(form, csv(table(names=AWKWARD, classes=AWKWARD)), name="<i>$n_1$.csv")
    assert form.message == "" and form.label.value == AWKWARD[3]
    assert list(form.columns.value) == AWKWARD[:3] and bench.study.classes == sorted(AWKWARD)
    assert page.frame["setup"]["controls"][5]["names"][1:] == AWKWARD[:3]
    page.move(up="=1+1")  # a column of text
    for panel in shown:
        texts = panel.canvas.figure.findobj(Text)
        own = [t for t in texts if "$" in t.get_text()]
        assert panel.message == "" and own and not any(t.get_parse_math() for t in own)

    tuning.model.value = "logistic regression"
    steps = []
    tuning.bar.observe(lambda change: steps.append(change.new), "value")
    tuning.start.click()
    assert steps == [1, 2, 3, 4, 5, 6, 0] and verdict.choice.value == bench.work.tuned[0].recipe
    verdict.lock.click()
    (tmp_path / "my_model.py").write_text("mine")
    script.save.click()
    script.save.click()
    assert not (tmp_path / "my_model_3.py").exists()
    for each in (form, tuning, verdict, script):
        assert each.message == "" and not re.search(r"<[bi]>|\$", each.body.value)
    assert all(name in words(form) for name in AWKWARD) and "$a_b$" in words(script)
    assert (tmp_path / "my_model.py").read_text() == "mine" and "my_model_2.py" in words(script)
    runpy.run_path(tmp_path / "my_model_2.py")
    assert capsys.readouterr().out.splitlines()[-1] in words(verdict)


def test_the_test_rows_stay_shut_until_the_lock(bench, monkeypatch, tmp_path):
    calls, real = [], Study.test
    monkeypatch.setattr(Study, "test", lambda *given: calls.append(1) or real(*given))
    bench.open(BytesIO(csv(table())), "mine.csv")
    shown = form, tuning, verdict, script = (
        Workbench(bench),
        Tuning(bench),
        Verdict(bench),
        Script(bench, tmp_path),
    )
    panels.fold_scores(bench).set(model="KNN", k=7)
    tuning.model.value = "perceptron"
    tuning.start.click()
    for each in shown:
        data, metadata = each._repr_mimebundle_()
        keep_stills({"cells": [{"outputs": [{"data": data, "metadata": metadata}]}]})
        assert WIDGET not in data and "still copy" in data["text/html"]
    assert not calls and script.save.disabled and "not computed" in words(verdict)

    verdict.lock.click()
    first = f"{real(bench.study, Recipe('perceptron')):.3f}"
    assert f"Test accuracy: {first}" in words(verdict) and "flatter" not in words(verdict)
    verdict.lock.click()  # the second half of a double click
    assert f"Test accuracy: {first}" in words(verdict) and len(bench.looks) == 1
    verdict.unlock.click()
    assert "no longer unseen" in words(verdict) and "Test accuracy" not in words(verdict)
    verdict.choice.value = Recipe("KNN", k=7)
    verdict.lock.click()
    assert "rows 2 times" in words(verdict) and f"first, accuracy {first}" in words(verdict)
    upload(form, csv(table()), name="renamed.csv")
    assert bench.work.locked and "rows 2 times" in words(verdict)
    form.sample.value = "penguins"
    assert "no longer unseen" not in words(verdict) and "Press Tune" in words(tuning)


@pytest.mark.parametrize(
    "act, cause",
    [
        (lambda form: upload(form, b""), "empty"),
        (lambda form: upload(form, b"", size=UPLOAD_LIMIT + 1), "path box"),
        (lambda form: upload(form, csv(table(12))), "Too rare"),
        (lambda form: setattr(form.path, "value", "nowhere.csv"), "no file 'nowhere.csv'"),
        (lambda form: form.read.click(), "Type a file's path"),
        (lambda form: setattr(form.label, "value", "mean radius"), "mean radius"),
        (lambda form: setattr(form.columns, "value", ()), "at least one"),
    ],
)
def test_a_failure_is_explained_and_keeps_the_table(tumours, act, cause):
    form, bench, study = tumours, tumours.bench, tumours.bench.study
    form.path.value = ""
    form.refresh()
    act(form)
    assert cause in form.message and form.message in words(form) and bench.study is study
    assert form.label.value == "diagnosis" and len(form.columns.value) == 30


def test_a_large_table_by_its_path_and_a_single_feature(bench, tmp_path):
    table(3000).to_csv(tmp_path / "big.csv", index=False)
    form = Workbench(bench)
    form.path.value = f'"{tmp_path / "big.csv"}"'
    shown = [panels.fold_scores(bench), panels.regions(bench)]
    assert all("sample of 700 of 2,100" in panel.readout.note for panel in shown)
    form.columns.value = ("c",)
    Scaling(bench).scale.value = False
    assert not form.scale.value and not bench.dragged.scale and not bench.work.choice.scale
    assert bench.features == ["c"] and [panel.message for panel in shown] == ["", ""]
    assert shown[1].controls["across"].options == ["c"]
    assert list(shown[0].readout.numbers) == list(MODELS)


def test_a_draft_waits_by_the_values_alone_and_at_rest_all_is_exact(bench):
    bench.open(BytesIO(csv(table())), "mine.csv")
    scores, regions = panels.fold_scores(bench), panels.regions(bench)
    for panel, changes, waiting in [
        (scores, {"C": 10, "k": 9}, ["logistic regression", "linear SVM"]),
        (regions, {"p": 1.5}, ["KNN, CV accuracy"]),
    ]:
        before, dragged = panel.image.tobytes(), bench.dragged
        panel.change(changes, draft=True)
        assert [name for name, shown in panel.readout.numbers.items() if shown == "…"] == waiting
        draft = panel.readout, panel.image.tobytes()
        assert WAITING in panel.readout.note and draft[1] != before
        assert bench.dragged == dragged
        panel.set()
        assert "…" not in f"{panel.readout}"
        panel.change(changes, draft=True)
        assert (panel.readout, panel.image.tobytes()) == draft
    regions.set()
    cut, (_, ax) = regions.canvas.scene
    model = Recipe("KNN", p=1.5).classifier().fit(cut.live.prepared, cut.live.y)
    full = label_grid(lambda at: model.predict(cut.rows(at)), limits_of(ax), np.empty((0, 2)))
    assert np.array_equal(ax.images[0].get_array(), np.array([tint(0), tint(1)])[full])


def locked(bench):
    """The learner's forms, after an upload, a tuning and a lock."""
    form, tuning, verdict = Workbench(bench), Tuning(bench), Verdict(bench)
    upload(form, csv(table()))
    tuning.model.value = "logistic regression"
    tuning.start.click()
    verdict.lock.click()
    return form, tuning, verdict, f"Test accuracy: {bench.verdict.score:.3f}"


def test_no_change_of_settings_loses_the_tuning_or_the_lock(bench):
    form, tuning, verdict, score = locked(bench)
    tuned = words(tuning)
    form.scale.value = False
    Extras(bench).weighted.value = True
    assert score in words(verdict) and words(tuning) == tuned and bench.work.choice.scale
    for control, other in [(form.metric, "macro F1"), (form.columns, ("a",)), (form.label, "c")]:
        before, control.value = control.value, other
        assert "Put aside, not lost: your tuning and locked choice" in words(form)
        assert score not in words(verdict) and score[-5:] in words(verdict)
        control.value = before
        assert score in words(verdict) and words(tuning) == tuned
    form.metric.value = "macro F1"
    verdict.lock.click()
    assert f"Report your first, accuracy {score[-5:]} for" in words(verdict)
    assert "not standardized, class weights" in words(verdict)


def test_an_edited_file_is_scored_afresh(bench):
    bench.open(BytesIO(csv(table())), "mine.csv")
    bench.lock()
    bench.open(BytesIO(csv(table().assign(a=np.arange(60) % 2 * 20 + table().a))), "mine.csv")
    bench.lock()
    assert bench.looks[0].score < bench.looks[1].score == 1


def test_the_next_day(tmp_path):
    first = Bench(tmp_path)
    Workbench(first).scale.value = False
    assert not list(tmp_path.iterdir())  # there is nothing to keep yet
    form, tuning, verdict, score = locked(first)
    form.sample.value = "penguins"
    verdict.lock.click()
    form.sample.value = "mine.csv (yours)"
    assert score in words(verdict)
    expected = words(tuning), words(verdict)
    form.sample.value = "penguins"

    second = Bench(tmp_path)
    assert "You are back on mine.csv" in words(Workbench(second)) and not second.table.scale
    assert (words(Tuning(second)), words(Verdict(second))) == expected

    (tmp_path / second.table.path).unlink()
    third = Bench(tmp_path)
    form, verdict = Workbench(third), Verdict(third)
    assert "mine.csv, which cannot be opened now" in words(form) and score[-5:] in words(verdict)
    upload(form, csv(table()))
    assert score in words(verdict)


def test_a_file_that_has_changed_overnight(tmp_path):
    table().to_csv(path := tmp_path / "mine.csv", index=False)
    bench = Bench(tmp_path)
    bench.open(path, path.name)
    bench.change(columns=["a", "c"])
    bench.lock()
    table().drop(columns="a").to_csv(path, index=False)
    again = Bench(tmp_path)
    assert "has changed since" in words(Workbench(again)) and not again.work.locked
    assert again.features == ["b", "c"] and again.looks == bench.looks


def test_two_notebooks_share_the_record(tmp_path):
    one, other = Bench(tmp_path), Bench(tmp_path)
    other.go_to("penguins")
    one.lock()
    other.lock()
    assert [look.table for look in Bench(tmp_path).record.looks] == ["breast cancer", "penguins"]


@pytest.mark.parametrize("name", [FOLDER, f"{FOLDER}/record.json"])
def test_a_record_that_cannot_be_kept_is_reported_and_nothing_is_overwritten(name, tmp_path):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text('{"format": 1, "tab')
    form, _, verdict, score = locked(Bench(tmp_path))
    assert score in words(verdict) and path.read_text() == '{"format": 1, "tab'
    assert all("will not outlast the kernel" in words(each) for each in (form, verdict))


def test_running_the_cell_again_keeps_the_work_but_not_among_the_originals(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    assert shared.__wrapped__().record.home is None
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(forms, "shared", shared.__wrapped__)  # each call is a new day
    table().to_csv("mine.csv", index=False)
    bench = forms.workbench("mine.csv", label="kind").bench
    bench.change(columns=["a"], metric="macro F1")
    bench.lock()
    assert forms.workbench("mine.csv", label="kind").bench.verdict == bench.verdict


def test_a_likely_label_that_is_passed_over_says_why(bench):
    frame = table(names=("a", "b", "site", "species"))
    frame.loc[:2, "species"] = "odd"
    upload(form := Workbench(bench), csv(frame))
    assert form.label.value == "site"
    assert re.search("“species” cannot be the label.*'odd' has 3.*a guess: “site”", words(form))


def test_a_guessed_sheet_or_encoding_is_overruled(tmp_path):
    form = Workbench(Bench(tmp_path))
    assert form.sheet.disabled and form.encoding.disabled
    with pd.ExcelWriter(book := BytesIO(), engine="openpyxl") as writer:
        about = {"variable": [f"v{i}" for i in range(12)], "unit": [f"u{i}" for i in range(12)]}
        pd.DataFrame(about).to_excel(writer, sheet_name="About", index=False)
        table().to_excel(writer, sheet_name="Birds", index=False)
    upload(form, book.getvalue(), "book.xlsx")
    assert "'Birds'" in form.message and "still on breast cancer" in form.message
    form.sheet.value = "Fish"
    assert "no sheet 'Fish'" in form.message and form.sheet.value == "Fish"
    form.sheet.value = "Birds"
    assert "book.xlsx: 42 training rows" in words(form) and Bench(tmp_path).table.sheet == "Birds"
    upload(form, csv(table(names=("a", "b", "c", "kind"))).replace(b"a,b", b"a,\xe8"))
    assert (form.message, form.sheet.value) == ("", "")
    form.encoding.value = "cp1250"
    assert form.bench.features[1] == "č" and Bench(tmp_path).features[1] == "č"
    form.encoding.value = "klingon"
    assert "No encoding is called" in form.message and form.bench.features[1] == "č"


def test_a_threshold_is_dropped_aloud_where_it_has_no_meaning(bench):
    form, extras = Workbench(bench), Extras(bench)
    form.sample.value = "diabetes"
    assert "Accuracy can hide a rare class" in words(form) and "Press Compare" in words(extras)
    extras.start.click()
    assert "finds only 12 of its 33" in words(extras)
    extras.threshold.value = True
    form.metric.value = "ROC AUC"
    assert "no longer tuned" in words(form) and not extras.threshold.value
    extras.threshold.value = True
    assert "No threshold changes" in extras.message and not extras.threshold.value
    extras.trees.value = True
    assert Tuning(bench).model.options[-2:] == ("decision tree", "random forest")


def with_text(frame):
    said = frame.kind.map({"no": "see you at", "yes": "win a prize"})
    return frame.assign(note=[f"{words} n{i}" for i, words in enumerate(said)])


OWN = {
    "awkward": (table(names=AWKWARD, classes=AWKWARD), {"metric": "ROC AUC"}),
    "a sample of rows": (table(200).eval("a = a / (index != 5)"), {"scale": False}),
    "groups": (subjects(20, 4), {"threshold": True}),
    "only text": (with_text(table())[["note", "kind"]], {"metric": "average precision"}),
}


@pytest.mark.parametrize("name", OWN)
def test_the_panels_and_their_scripts_on_a_learners_table(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("chapter3lib.workbench.pictures.folds.ROWS", 100)
    _, regions = whole_panels(Bench(tmp_path), *OWN[name])
    assert ("A stratified sample" in regions.readout.note) == (name == "a sample of rows")
    check_script(regions, capsys)


def whole_panels(bench, frame, settings, k=7):
    bench.open(BytesIO(csv(frame)), 'it\'s "mine".csv')
    bench.change(**settings)
    scores, regions = panels.fold_scores(bench), panels.regions(bench)
    scores.narrow = regions.narrow = True
    scores.set()
    regions.set(gamma=3.16, k=k)
    for panel in (scores, regions):
        assert panel.message == ""
        assert_nothing_is_clipped(panel)
    return scores, regions


@pytest.mark.parametrize("title", ["penguins", "penguins, raw", "diabetes"])
def test_the_script_of_a_sample(bench, title, capsys):
    bench.go_to(title)
    check_script(panels.regions(bench), capsys)


def test_each_guess_says_how_to_undo_it_and_is_undone(bench):
    frame = subjects(20, 4)
    upload(form := Workbench(bench), csv(frame.assign(code=(frame.label == "yes").astype(int))))
    assert "another name. To undo this, choose it under Use anyway" in words(form)
    assert "(20 groups). To undo this, choose “(none)” under Group" in words(form)
    bench.lock()
    form.keep.value = ("code",)
    form.group.label = "(none)"
    assert bench.features == ["subject", *"abcd", "code"] and not bench.study.groups
    form.keep.value = ()
    form.group.value = "subject"
    assert bench.work.locked and bench.features == list("abcd")


def test_a_table_with_too_few_groups_opens_on_request(bench):
    upload(form := Workbench(bench), csv(subjects(4, 10)))
    assert "Too few groups" in form.message and form.overrule.layout.display is None
    form.overrule.click()
    assert (bench.table.name, form.group.label) == ("mine.csv", "(none)")
    assert form.overrule.layout.display == "none"


def test_a_corrected_upload_keeps_the_settings_and_the_earlier_version(tmp_path):
    form, frame = Workbench(bench := Bench(tmp_path)), table()
    upload(form, csv(frame))
    bench.change(label="c")
    bench.change(columns=["a"])
    bench.lock()
    verdict = bench.verdict
    frame.loc[0, "a"] = 0.5
    upload(form, csv(frame))
    assert (bench.table.label, bench.features, bench.work.locked) == ("c", ["a"], False)
    assert "“mine.csv (version 1)” under Table" in words(form)
    form = Workbench(bench := Bench(tmp_path))
    form.sample.value = "mine.csv (version 1)"
    assert bench.verdict == verdict
    form.sample.value = "mine.csv (yours)"
    assert bench.study.X.a[0] == 0.5 and len(bench.record.tables) == 2


def test_the_shown_script_reads_its_own_table_and_runs_in_a_cell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = Bench(tmp_path)
    for name, frame in [("one.csv", table()), ("two.csv", noise(40))]:
        bench.open(BytesIO(csv(frame)), name)
        bench.lock()
        script = Script(bench, tmp_path)
        assert ("my_model_2_data.csv" in words(script)) == (name == "two.csv")
        script.save.click()
    script = Script(Bench(tmp_path), tmp_path)
    assert "Saved my_model_2.py" in words(script)
    exec(unescape(re.search("<pre.*?>(.*)</pre>", script.body.value, re.S)[1]), cell := {})
    assert len(cell["y"]) == 40 and cell["test_score"] == bench.verdict.score


def test_a_refusal_names_the_file_and_the_box(bench):
    upload(form := Workbench(bench), bytes(range(256)) * 4, "photo.bin")
    form.encoding.value = "utf-8"
    assert form.message.startswith("photo.bin was not opened") and "under Encoding" in form.message
