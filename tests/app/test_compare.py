"""`chapter3 compare`, as a user meets it."""

import io
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from chapter3lib import datasets
from chapter3lib.app import cli, console
from chapter3lib.app.commands import compare
from chapter3lib.plotting.scores import draw_scores_by_model
from chapter3lib.tables.reading import read_table
from chapter3lib.workbench import metrics
from chapter3lib.workbench import validation as studies
from chapter3lib.workbench.forms.tables import sample
from tests.workbench.leaky import subjects

LABEL = "=$a_{b$ 猫"


@pytest.fixture(autouse=True)
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(compare, "PATIENCE", np.inf)
    kind = np.repeat([0, 1], [36, 24])
    size = np.random.default_rng(0).normal(kind).round(3)
    frame = pd.DataFrame({"Id": range(1, 61), "size": size, LABEL: np.array(["a", "b"])[kind]})
    frame.to_csv("t.csv", index=False)
    return frame


def run(*options):
    return cli.main(["compare", "t.csv", "--label", LABEL, *options])


def test_the_table_and_the_saved_files(capsys):
    assert run("--metric", "macro F1", "--plot", "p.png", "--csv", "s.csv") == 0
    out, err = capsys.readouterr()
    results = studies.Study(read_table("t.csv", LABEL), metric="macro F1").compare()
    rows = [f"{s.recipe.model:22}{s.mean:.3f} ± {s.sd:.3f}" for s in results]
    assert "\n".join(rows) in out and "Left out 'Id'" in out and err == ""
    saved = pd.read_csv("s.csv")
    assert saved["mean"].tolist() == pytest.approx([s.mean for s in results])
    assert set(saved["label"]) == {"'" + LABEL}
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert list(compare.METRICS.values()) == list(metrics.METRICS)


def test_long_work_on_an_ascii_console(monkeypatch, capsys):
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    monkeypatch.setattr(compare, "LARGE", 0)
    monkeypatch.setattr(studies, "SLOW_ROWS", 30)
    assert run() == 0
    out = stream.buffer.getvalue().decode()
    assert re.search(r"KNN +0\.\d+ \+/- 0\.\d+ +\[1\]", out) and r"\u732b" in out
    assert "[1] Used a stratified sample of 30 of the 42" in out
    assert "Model 5 of 6: RBF SVM" in capsys.readouterr().err


def test_control_characters_are_shown_not_sent(capsys):
    console.say("a\x1b[2J\r\n\u202e 猫")
    assert capsys.readouterr().out == "a\\x1b[2J\\r\\n\\u202e 猫\n"


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--csv", "t.csv"], "already exists"),
        (["--plot", "t.csv"], "must end in"),
        (["--plot", "p.doc"], ".png"),
        (["--csv", "none/s.csv"], "no folder"),
        (["--plot", "p.png", "--csv", "./p.png"], "same file"),
        (["--label", "sise"], "size"),
        (["--text", "size"], "holds numbers"),
        (["--text", "nothing"], "no feature called 'nothing'"),
        (["--tune-threshold", "--metric", "roc-auc"], "No threshold changes the ROC AUC"),
    ],
)
def test_a_refusal_is_one_line_before_the_work(options, cause, capsys):
    before = Path("t.csv").read_bytes()
    assert run(*options) == 1
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_rare_class_is_named(table, capsys):
    table.loc[:2, LABEL] = "A"
    table.to_csv("t.csv", index=False)
    assert run() == 1
    out, err = capsys.readouterr()
    assert re.fullmatch(r"chapter3: .*needs 8 rows.*'A' has 3.*\n", err)
    assert "'A'" in out  # the note on labels that differ only in case


@pytest.mark.parametrize(
    "error, code, line",
    [
        (KeyboardInterrupt(), 130, "stopped"),
        (MemoryError(), 1, "out of memory"),
        (PermissionError(13, "Permission denied", "a\x1b"), 1, r"a\x1b: Permission denied"),
        (ValueError("two\nlines"), 1, "two lines"),
    ],
)
def test_a_failure_is_one_line(error, code, line, monkeypatch, capsys):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(studies.Study, "compare", fail)
    assert run("--plot", "p.png") == code
    assert capsys.readouterr().err == f"chapter3: {line}\n" and not Path("p.png").exists()


def test_an_unknown_option_is_one_line(capsys):
    with pytest.raises(SystemExit, match="2"):
        run("--port", "9999")
    assert re.fullmatch(r"chapter3: .*--port.*\n", capsys.readouterr().err)


def test_the_picture_shows_each_fold_and_plain_names():
    ax = Figure().subplots()
    draw_scores_by_model(ax, ["$a_{b$"], [[0.6, 0.8]])
    ax.figure.draw_without_rendering()
    assert [list(line.get_xdata()) for line in ax.lines] == [
        [0.6, 0.8],
        pytest.approx([0.6, 0.7, 0.8]),
    ]
    assert [label.get_parse_math() for label in ax.get_yticklabels()] == [False]


def scores(*arguments):
    Path("s.csv").unlink(missing_ok=True)
    assert cli.main(["compare", *map(str, arguments), "--csv", "s.csv"]) == 0
    return pd.read_csv("s.csv", index_col="model")


@pytest.fixture
def diabetes():
    sample("diabetes")[0].to_csv("d.csv", index=False)
    return "d.csv"


# The means and SDs that the first release (commit 8853afc) saved for these command lines.
RELEASED = {
    "penguins": (
        [datasets.penguins_file(), "--label", "sex"],
        [0.506383, 0.862997, 0.888899, 0.918871, 0.918594, 0.897225],
        [0.005212, 0.062408, 0.052475, 0.047289, 0.033771, 0.027632],
    ),
    "free text": (
        [datasets.penguins_file(raw=True), "--l", "Species", "--m", "macro-f1"],
        [0.204224, 0.995199, 0.995199, 1.0, 0.995199, 0.995199],
        [0.00265, 0.009601, 0.009601, 0.0, 0.009601, 0.009601],
    ),
    "a rare class": (
        ["d.csv", "--metric", "balanced-accuracy", "--c", "abbreviated.csv", "--p", "p.svg"],
        [0.5, 0.651028, 0.660455, 0.647955, 0.571331, 0.667035],
        [0.0, 0.121108, 0.068892, 0.047598, 0.051198, 0.040969],
    ),
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_command_line_gives_its_released_rows_and_scores(name, diabetes, capsys):
    arguments, means, sds = RELEASED[name]
    saved = scores(*arguments)
    models = ["baseline", "perceptron", "logistic regression", "linear SVM", "RBF SVM", "KNN"]
    folds = [f"fold {n}" for n in range(1, 6)]
    assert list(saved.index) == models
    assert list(saved) == ["label", "metric", "mean", "sd", *folds, "rows", "note"]
    assert [saved[part].round(6).tolist() for part in ("mean", "sd")] == [means, sds]
    out = capsys.readouterr().out
    assert "\n".join(f"{m:22}{a:.3f} ± {b:.3f}" for m, a, b in zip(models, means, sds)) in out
    assert ("--tune-threshold" in out) == ("Warning" in out) == (name == "a rare class")
    assert ("--text" in out) == (name == "free text")


@pytest.mark.parametrize("flag", ["--weight-classes", "--tune-threshold"])
def test_a_remedy_finds_the_rare_class(flag, diabetes, capsys):
    means = scores(diabetes, "--metric", "balanced-accuracy", flag)["mean"]
    assert means["logistic regression"] > 0.8 and means["baseline"] == 0.5
    assert "Warning" not in capsys.readouterr().out


def test_accuracy_is_said_to_hide_it(diabetes, capsys):
    scores(diabetes)
    warning = capsys.readouterr().out.splitlines()[-2]
    assert "'worst tenth' is rare" in warning and "12 of its 33" in warning
    assert "can still score 0.893" in warning and "balanced accuracy" in warning


def test_trees_and_text(table, capsys):
    said = np.where(table[LABEL] == "a", "see you at", "win cash prize")
    table["Message"] = [f"{words} n{i}" for i, words in enumerate(said)]
    table.drop(columns="size").to_csv("t.csv", index=False)
    assert run() == 1 and "'Message' as a bag of words, add --text" in capsys.readouterr().err
    means = scores("t.csv", "--label", LABEL, "--text", "message", "--trees")["mean"]
    assert list(means.index[-3:]) == ["KNN", "decision tree", "random forest"]
    assert means.iloc[1:].tolist() == [1] * 7


def test_each_guess_is_one_line_with_the_option_that_undoes_it(capsys):
    frame = subjects(60, 4)
    frame.insert(0, "outcome code", (frame.label == "yes").astype(int))
    frame.to_csv("g.csv", index=False)
    assert scores("g.csv")["mean"].max() < 0.75
    out = capsys.readouterr().out
    assert "the label under another name. To use it, add --keep 'outcome code'.\n" in out
    assert "'subject' (60 groups). To split row by row, add --group none.\n" in out
    assert scores("g.csv", "--keep", "outcome code")["mean"].max() == 1
    assert scores("g.csv", "--group", "none")["mean"]["KNN"] > 0.8


def test_few_groups_give_fewer_folds_and_too_few_a_refusal(capsys):
    subjects(6, 10, name="Site").to_csv("g.csv", index=False)
    assert list(scores("g.csv", "--group", "site").filter(like="fold")) == ["fold 1", "fold 2"]
    assert "Two-fold cross-validation on 40 of the 60" in capsys.readouterr().out
    subjects(4, 10).to_csv("g.csv", index=False)
    assert cli.main(["compare", "g.csv"]) == 1
    assert re.search("Too few groups.*--group none", capsys.readouterr().err)
