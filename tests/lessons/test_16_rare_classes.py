import matplotlib.pyplot as plt
import numpy as np
import pytest
import sympy as sp
from sklearn import linear_model, metrics, svm
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, TunedThresholdClassifierCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import chapter3lib as c3
from chapter3lib.exercises import rare_classes as exercises
from chapter3lib.panels.rare_classes import diagrams, panels
from tests.formulas import is_zero, parse, symbols

X, folds = c3.datasets.diabetes().X, c3.datasets.folds()
y, p = panels.out_of_fold()
phat, q, r = symbols("phat q r")
LETTERS = {"FPR": "F", "c_+": "a", "c_-": "m", r"\pi": " s ", r"\mathrm{recall}": " R "}


def out_of_fold(classifier, method="predict_proba", cv=folds):
    found = cross_val_predict(
        make_pipeline(StandardScaler(), classifier), X, y, cv=cv, method=method
    )
    return found[:, 1] if found.ndim == 2 else found


def cost(y, alarm):
    return np.sum((alarm == 1) & (y == 0)) + 9 * np.sum((alarm == 0) & (y == 1))


@pytest.fixture(scope="module")
def short(says):
    """Like `formula`, for LaTeX with names that `parse` would read as products."""

    def short(latex, **meanings):
        says(latex)
        for name, letter in LETTERS.items():
            latex = latex.replace(name, letter)
        return parse(latex, **meanings)

    return short


def test_the_model_loses_to_no(says):
    says(f"of {len(y)} patients", f"is the {y.sum()} who ", f"right {1 - y.mean():.0%} of the")
    says(f"misses {np.sum(p[y == 1] < 0.5)} of the {y.sum()}")
    assert np.mean((p >= 0.5) == y) < np.mean(y == 0) and X.shape[1] == 10
    assert metrics.balanced_accuracy_score(y, 0 * y) == 0.5
    assert out_of_fold(linear_model.LogisticRegression(tol=1e-10)) == pytest.approx(p, abs=1e-5)
    names = c3.datasets.diabetes().feature_names
    assert [names[j] for j in panels.COLUMNS] == ["bmi", "s6"]
    two = X[:, panels.COLUMNS]
    model = make_pipeline(StandardScaler(), c3.LogisticRegression()).fit(two, y)
    assert model.predict(two[y == 1]).mean() < 0.5


def test_the_table_of_metrics(says, short):
    (TN, FP), (FN, TP) = panels.apply_threshold(0.5, 9)[0][0]
    says("$TP/(TP + FN)$", "$FP/(FP + TN)$", "$TP/(TP + FP)$")
    R, P, F = metrics.recall_score(y, p >= 0.5), metrics.precision_score(y, p >= 0.5), FP / 395
    assert (TP / (TP + FN), TP / (TP + FP), FP + TN) == (R, P, 395)
    says(f"$TN = {TN}$", f"$FP = {FP}$", f"$FN = {FN}$", f"$TP = {TP}$")
    says(f"| {TP}/{TP + FN} |", f"| {TP}/{TP + FP} |", f"| {FP}/{FP + TN} |")
    says(f"raises {TP + FP} alarms, and {TP} of them")
    says(f"$2TP/(2TP + FN + FP)$ | {2 * TP}/{2 * TP + FN + FP} |")
    assert metrics.f1_score(y, p >= 0.5) == pytest.approx(2 * TP / (2 * TP + FN + FP))
    balanced = float(short(r"(\mathrm{recall} + 1 - FPR)/2", R=R, F=F))
    assert balanced == pytest.approx(metrics.balanced_accuracy_score(y, p >= 0.5))
    says(f"| {balanced:.3f} |")


def test_the_cases_by_hand(says, holds):
    alarm, silence = holds(r"1 \times 0.8 = 0.8"), holds(r"9 \times 0.2 = 1.8")
    assert alarm < silence and holds("1/(1 + 9) = 0.1") < 0.2
    assert metrics.roc_auc_score([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1]) == 3 / 4
    says("scores 0.9 and 0.4, and two negatives with 0.6 and 0.1", "This share, 3/4,")
    assert float(holds("90/(90 + 10) = 0.9")) == pytest.approx(panels.precision(0.5, 0.9, 0.1))
    says(
        f"{0.01 * 0.9:g}/({0.01 * 0.9:g} + {0.99 * 0.1:g}) = {panels.precision(0.01, 0.9, 0.1):.3f}"
    )
    for weight, best in [(1, "1/4"), (9, "9/12")]:
        model = c3.LogisticRegression(class_weight={0: 1, 1: weight})
        model.fit(np.zeros((4, 1)), [1, 0, 0, 0])
        assert model.predict_proba([[0]])[0, 1] == pytest.approx(float(parse(best)), abs=1e-5)
    says(r"the best $\hat p$ is 1/4", "are 1/3", "is now 9/12, and its odds are 3")


def test_the_best_threshold(says, short):
    says(r"c_-\,\hat p \ge c_+(1 - \hat p) \iff (c_+ + c_-)\,\hat p \ge c_+ \iff \boxed{\hat p \ge")
    saving = short(r"c_-\,\hat p") - short(r"c_+(1 - \hat p)")
    assert is_zero(saving - (short(r"(c_+ + c_-)\,\hat p") - short("c_+")))
    best = short(r"\frac{c_+}{c_+ + c_-}")
    assert sp.solve(saving, phat) == [best] and is_zero(short("c_+/(c_+ + c_-)") - best)
    a, m = symbols("a m")
    assert best.subs(m, a) == sp.Rational(1, 2) and best.subs({a: 1, m: 9}) == sp.Rational(1, 10)


def test_one_threshold_moves_everything(says, read):
    panel = panels.threshold()
    for tau, name in [(1, "1 (always no)"), (0.5, "0.5"), (0.1, "0.1")]:
        shown = read(panel, tau=tau)
        TN, FP, FN, TP = metrics.confusion_matrix(y, p >= tau).ravel()
        row = [name, FN, FP, *map(shown.get, ["recall", "precision", "accuracy", "total cost"])]
        says(f"| {' | '.join(map(str, row))} |")
        written = [text.get_text() for text in panel.canvas.scene[1].texts[-4:]]
        assert written == [str(count) for count in (TN, FP, FN, TP)]
    for miss in (1, 20):  # the cost curve stays in view
        panel.set(miss=miss)
        ax = panel.canvas.scene[2]
        costs = ax.lines[-3].get_ydata()
        assert ax.get_ylim()[0] < costs.min() and costs.max() < ax.get_ylim()[1]
        assert costs[10] == FP + miss * FN
    dots = {
        "total cost": [0.1, FP + 9 * FN],
        "ROC": [FP / 395, TP / 47],
        "precision–recall": [TP / 47, TP / (TP + FP)],
    }
    for curve, dot in dots.items():
        panel.set(miss=9, curve=curve)
        assert panel.canvas.scene[2].lines[-1].get_xydata()[0] == pytest.approx(dot)
    assert cost(y, p >= 0.1) < cost(y, p >= 0.5) / 2
    assert y[np.argsort(-p)][:6].tolist() == [0, 0, 0, 0, 0, 1]
    says("the five patients with the highest")


def test_the_area_is_a_share_of_pairs(says, monkeypatch):
    assert len(set(p)) == len(p)
    says(f"puts {np.mean(p[y == 1][:, None] > p[y == 0]):.0%} of the pairs")
    assert exercises.auc.answer(y, p) == pytest.approx(metrics.roc_auc_score(y, p))
    assert f"is {metrics.roc_auc_score(y, p):.3f}" in exercises.auc.explanation
    monkeypatch.setattr(diagrams, "show", (alts := []).append)
    diagrams.staircase()
    cells = plt.gca().collections[0].get_array()
    plt.close()
    assert cells.mean() == pytest.approx(metrics.roc_auc_score(diagrams.RANKED, -np.arange(9)))
    assert f"{cells.size} cells, the {cells.sum()} under" in alts[0]


def test_precision_follows_the_prevalence(says, short, read):
    formula = short(
        r"\frac{\pi \cdot \mathrm{recall}}{\pi \cdot \mathrm{recall} + (1 - \pi) \cdot FPR}"
    )
    TP, FN, FP, TN = sp.symbols("TP FN FP TN", positive=True)
    s, R, F = symbols("s R F")
    counts = {s: (TP + FN) / (TP + FN + FP + TN), R: TP / (TP + FN), F: FP / (FP + TN)}
    assert is_zero(formula.subs(counts) - TP / (TP + FP))
    assert is_zero(formula - panels.precision(s, R, F))
    assert is_zero(formula.diff(s) - R * F / (s * R + (1 - s) * F) ** 2)  # so it rises
    panel = panels.prevalence()
    assert read(panel)["precision"] == "0.900"
    rare = read(panel, share=0.01)
    says(rf"only {rare['precision']} at $\pi = 0.01$")
    says(f"{rare['found'].split()[0]} are found and {rare['false alarms']} get a false alarm")
    pixels = np.asarray(panel.canvas.scene[0].images[-1].get_array())
    assert [(pixels == c).all(axis=2).sum() for c in panels.COLOURS] == [10, 90, 990, 8910]
    assert float(read(panel, share=0.01, rate=0.001)["precision"]) == pytest.approx(0.9, abs=2e-3)
    assert f"{eval(panel.readout.code):.3f}" == panel.readout.numbers["precision"]


def test_what_guessing_scores(says, short):
    says(rf"about $\pi$, here {y.mean():.3f}")
    says("between three and four times")
    assert 3 < metrics.average_precision_score(y, p) / y.mean() < 4
    guesses = np.random.RandomState(0).rand(30, len(y))
    mean = np.mean([metrics.average_precision_score(y, guess) for guess in guesses])
    assert mean == pytest.approx(y.mean(), abs=0.02)
    s = symbols("s")
    assert is_zero(short(r"\pi(1 - \pi)") - (s * (s - 1) ** 2 + (1 - s) * s**2))
    says(f"here {np.mean((y.mean() - y) ** 2):.3f}")


def test_calibration(says):
    share, mean = calibration_curve(y, p, n_bins=5, strategy="quantile")
    assert panels.calibration(y, p) == pytest.approx(np.c_[mean, share])
    assert abs(share - mean).max() < 0.01
    says(f"of the {np.sum(p > 0.8)} patients above 0.8, only {y[p > 0.8].sum()} is")
    assert metrics.roc_auc_score(y, p / 2) == metrics.roc_auc_score(y, p)
    assert metrics.brier_score_loss(y, p / 2) > metrics.brier_score_loss(y, p)


def test_a_weight_multiplies_the_odds(formula):
    loss = formula(r"-r q \log \hat p - (1 - q) \log(1 - \hat p)")
    slope = formula(r"-\frac{r q}{\hat p} + \frac{1 - q}{1 - \hat p}")
    assert is_zero(loss.diff(phat) - slope)
    assert is_zero(slope.diff(phat) - (r * q / phat**2 + (1 - q) / (1 - phat) ** 2))  # convex
    (best,) = sp.solve(slope, phat)
    odds = formula(r"\frac{\hat p}{1 - \hat p}").subs(phat, best)
    assert is_zero(odds - formula(r"r\,\frac{q}{1 - q}"))
    assert sp.solve(best - sp.Rational(1, 2), q) == [formula("1/(1 + r)")]
    assert is_zero(exercises.unweighted.answer(best, r) - q)


def test_a_weight_is_a_copy_and_shifts_a_free_model_by_log_r():
    x = np.repeat([[0], [1]], 10, axis=0)
    labels = np.array([1] + [0] * 9 + [1] * 4 + [0] * 6)
    plain = c3.LogisticRegression(C=np.inf).fit(x, labels)
    weighted = c3.LogisticRegression(C=np.inf, class_weight={0: 1, 1: 3}).fit(x, labels)
    copies, thinned = np.repeat(np.arange(20), 1 + 2 * labels), [0, 1, 2, 3, *range(10, 16)]
    others = [c3.LogisticRegression(C=np.inf).fit(x[i], labels[i]) for i in (copies, thinned)]
    for model in (weighted, *others):
        assert model.decision_function(x) == pytest.approx(
            plain.decision_function(x) + np.log(3), abs=1e-5
        )


def test_on_separable_classes_a_weight_lowers_most_scores(says):
    pixels, digit = load_digits(return_X_y=True)
    pixels, is_zero_digit = pixels / 16, (digit == 0).astype(int)
    plain, weighted = (
        c3.LogisticRegression(class_weight={0: 1, 1: weight}).fit(pixels, is_zero_digit)
        for weight in (1, 9)
    )
    change = weighted.decision_function(pixels) - plain.decision_function(pixels)
    says(f"a change of $+{np.log(9):.1f}$", "most scores may even fall")
    says(f"is {np.median(change):.2f}, and {np.mean(change < 0):.0%} of the".replace("-", "−"))
    says(f"from {np.linalg.norm(plain.coef_):.1f} to {np.linalg.norm(weighted.coef_):.1f}")
    assert not is_zero_digit[change < 0].any()
    z = c3.LogisticRegression(C=100).fit(pixels, is_zero_digit).decision_function(pixels)
    assert np.array_equal(z > 0, is_zero_digit)  # a linear boundary separates them


def test_on_overlapping_classes_that_the_model_fits_a_weight_adds_log_r():
    random = np.random.RandomState(0)
    rows = random.randn(5000, 3)
    labels = (random.rand(5000) < c3.sigmoid(rows @ [1, -1, 0.5] - 3)).astype(int)
    plain, weighted = (
        c3.LogisticRegression(class_weight={0: 1, 1: weight}).fit(rows, labels) for weight in (1, 9)
    )
    change = weighted.decision_function(rows) - plain.decision_function(rows)
    assert np.quantile(change, [0.05, 0.95]) == pytest.approx(np.log(9), abs=0.25)


def test_the_boundary_slides_and_the_probabilities_spoil(says, read):
    panel = panels.class_weight()
    plain, nine, undone = read(panel), read(panel, r=9), read(panel, r=9, undo=True)
    w1, b1, _ = panels.fit_weighted(1)
    w9, b9, z = panels.fit_weighted(9)
    assert panels.auc_from_ranks(y, z) == pytest.approx(metrics.roc_auc_score(y, z))
    says(rf"rises by {b9 - b1:.1f}, near $\log 9 = {np.log(9):.1f}$")
    assert 0 < np.degrees(abs(np.arctan2(*w1) - np.arctan2(*w9))) < 4
    assert abs(b9 / np.hypot(*w9) - (b1 + np.log(9)) / np.hypot(*w1)) < 0.1
    says(f"from {plain['recall']} to {nine['recall']}", f"from {plain['AUC']} to {nine['AUC']}")
    told, share = panels.calibration(y, c3.sigmoid(z)).T
    assert np.all(share < told)
    says(f"of {told[-1]:.2f}, and only {share[-1]:.2f} of it")
    says(
        f"from {nine['Brier score']} to {undone['Brier score']}", f"model's {plain['Brier score']}"
    )


def test_rebalancing_does_little_but_move_the_threshold(says):
    balanced = out_of_fold(c3.LogisticRegression(class_weight="balanced"))
    says(f"r = {np.sum(y == 0)}/{y.sum()} = {np.sum(y == 0) / y.sum():.1f}")
    usual, weighted, moved = (
        metrics.confusion_matrix(y, alarm) for alarm in (p >= 0.5, balanced >= 0.5, p >= 0.1)
    )
    assert round(weighted[1, 1] / usual[1, 1]) == 3 and weighted[1, 1] - moved[1, 1] == 1
    says(f"It has {moved[0, 1] - weighted[0, 1]} more false", f"claim that {balanced.mean():.0%}")
    assert abs(metrics.roc_auc_score(y, balanced) - metrics.roc_auc_score(y, p)) < 0.006
    assert metrics.brier_score_loss(y, balanced) > y.mean() * (1 - y.mean())


@pytest.mark.thorough
def test_with_other_folds_either_can_be_cheaper():
    gaps = []
    for seed in range(1, 6):
        cv = StratifiedKFold(5, shuffle=True, random_state=seed)
        plain, other = (
            out_of_fold(c3.LogisticRegression(class_weight=w), cv=cv) for w in (None, "balanced")
        )
        gaps.append(cost(y, plain >= 0.1) - cost(y, other >= 0.5))
    assert min(gaps) < 0 < max(gaps)


@pytest.mark.thorough
def test_a_tuned_threshold_costs_more_on_other_rows(says):
    costs = [cost(y, p >= tau) for tau in panels.TAUS]
    says(rf"$\tau = {panels.TAUS[np.argmin(costs)]}$ costs only {min(costs)}")
    says(f"the formula's {costs[10]}", f"The {min(costs)} was")
    tuned = TunedThresholdClassifierCV(
        make_pipeline(StandardScaler(), c3.LogisticRegression()),
        scoring=metrics.make_scorer(cost, greater_is_better=False),
        thresholds=np.arange(1, 50) / 100,
        cv=folds,
    )
    honest = cost(y, cross_val_predict(tuned, X, y, cv=folds))
    assert honest > min(costs) and abs(honest - costs[10]) < 9


@pytest.mark.thorough
def test_each_class_has_its_own_limit(says):
    scaled, areas, pooled, lengths = StandardScaler().fit_transform(X), [], [], []
    for weight in (1, 9):
        model = c3.SVC(kernel="linear", class_weight={0: 1, 1: weight})
        z = out_of_fold(model, "decision_function")
        areas.append(np.mean([metrics.roc_auc_score(y[i], z[i]) for _, i in folds.split(X, y)]))
        pooled.append(metrics.roc_auc_score(y, z))
        signed = model.fit(scaled, y).dual_coef_
        lengths.append(np.linalg.norm(model.coef_))
        assert (abs(model.decision_function(scaled) + 1).max() < 0.4) == (weight == 1)
        assert (signed.min(), signed.max(), signed.sum()) == pytest.approx((-1, weight, 0))
        theirs = svm.SVC(kernel="linear", class_weight={0: 1, 1: weight}).fit(scaled, y)
        assert np.array_equal(model.predict(scaled), theirs.predict(scaled))
        assert model.predict(scaled).any() == (weight == 9)
    says(f"mean AUC rises by about {areas[1] - areas[0]:.2f}", f"AUC of only {pooled[0]:.1f}.")
    assert areas[0] - pooled[0] > 0.05 and round(lengths[1] / lengths[0]) == 10
    says(f"Just {y.sum()} of the {np.sum(y == 0)} negatives can match")
    assert np.mean(p < 0.5) > 0.9


@pytest.mark.parametrize(
    "share, weight, best", [(0.01, 1, -1), (0.4, 1, -1), (0.51, 1, 1), (0.09, 9, -1), (0.11, 9, 1)]
)
def test_the_hinge_aims_at_a_side(share, weight, best):
    z = np.linspace(-3, 3, 61)
    loss = weight * share * np.maximum(0, 1 - z) + (1 - share) * np.maximum(0, 1 + z)
    assert z[loss.argmin()] == pytest.approx(best)


@pytest.mark.thorough
def test_platt_scaling_undoes_the_weight():
    model = c3.SVC(kernel="linear", class_weight={0: 1, 1: 9})
    platt = out_of_fold(CalibratedClassifierCV(model, ensemble=False))
    assert platt.mean() == pytest.approx(y.mean(), abs=0.01)
    assert metrics.brier_score_loss(y, platt) <= metrics.brier_score_loss(y, p)


def test_exercises_agree_with_scikit_learn():
    for labels, scores in exercises.auc.cases():
        points = exercises.roc_points.answer(labels, scores)
        theirs = metrics.roc_curve(labels, scores, drop_intermediate=False)[:2]
        assert np.array(points) == pytest.approx(np.array(theirs))
        assert exercises.auc.answer(labels, scores) == pytest.approx(metrics.auc(*points))
    labels = np.repeat([1, 1, 0], [80, 20, 800])
    alarms = np.repeat([1, 0, 1], [80, 20, 800])
    assert exercises.more_negatives.answer == pytest.approx(
        (metrics.recall_score(labels, alarms), metrics.precision_score(labels, alarms))
    )
    assert exercises.unweighted.answer(0.9, 9) == pytest.approx(0.5)


def by_loops(y, scores):
    taus = sorted(set(scores), reverse=True)
    return [[0] + [np.mean(scores[y == label] >= tau) for tau in taus] for label in (0, 1)]


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("more_negatives", (0.8, 0.091), "Right"),
        ("more_negatives", [0.8, 80 / 880], "Right"),
        ("unweighted", lambda p, r: c3.sigmoid(c3.logit(p) - np.log(r)), "Right"),
        ("unweighted", lambda p, r: p / (1 + r), "Not yet"),
        ("more_negatives", (0.8, 0.083), "You have the recall right. Look again at the precision."),
        ("roc_points", by_loops, "Right"),
        ("roc_points", lambda y, s: by_loops(y, s.round(8)), "Not yet"),
        ("auc", lambda y, s: metrics.roc_auc_score(y, s.round(8)), "Not yet"),
        ("roc_points", lambda y, s: by_loops(y, s.round(2)), "Not yet"),
        ("roc_points", lambda y, s: metrics.roc_curve(y, s)[:2], "Not yet"),
        ("auc", lambda y, s: np.trapezoid(*by_loops(y, s)[::-1]), "Right"),
        ("auc", lambda y, s: max(a := metrics.roc_auc_score(y, s), 1 - a), "Not yet"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))
