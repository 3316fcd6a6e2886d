from itertools import islice, product

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import minimize
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import pairwise_distances
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

import chapter3lib as c3
from chapter3lib.algorithms.l1_logistic import soft_threshold
from chapter3lib.algorithms.sgd import SLOPES, mean_cost, sgd_steps
from chapter3lib.app.export.frames import Album
from chapter3lib.exercises import text as exercises
from chapter3lib.panels import text as panels
from chapter3lib.panels.text import (
    COLUMNS,
    CS,
    CURVES,
    EXAMPLES,
    LINES,
    SIZES,
    descend,
    fitted,
    laid_out,
    optimum,
)
from chapter3lib.plotting.style import limits_of
from tests.formulas import is_zero, parse, sigma, symbols
from tests.helpers import Browser

w, v, u, lam, z, t = symbols("w v u lam z t")


@pytest.fixture(scope="module")
def sms():
    return panels.load_sms()


@pytest.fixture(scope="module")
def message():
    return panels.message()


def holding(sms, word):
    return sms.X[:, sms.vectorizer.vocabulary_[word]].toarray().ravel() == 1


def test_the_table(sms, says):
    n, m = sms.X.shape
    says(f"in {m:,} dimensions", f"from {n:,} real", f"has {m:,} weights")
    assert 10 <= np.median(sms.X.getnnz(axis=1)) <= 13 and 12 <= sms.X.nnz / n < 13.5  # "about 12"
    assert np.mean(sms.X.getnnz(axis=0) == 1) > 0.5 and m > n


def test_words_pull(message, says, read):
    panel = message
    opening, spam, denied, misspelt = (read(panel, message=text) for text in EXAMPLES[:4])
    assert [shown["class"] for shown in (opening, spam, denied)] == ["ham", "spam", "spam"]
    says(f'Add "{EXAMPLES[1].removeprefix(EXAMPLES[0])}" to')
    before, after, low = (shown["probability of spam"] for shown in (spam, denied, misspelt))
    says(
        f"from {before} to {after}",
        f"six words lowers it to {low}",
        f"b = {opening['intercept b']}",
    )
    two = read(panel, message=EXAMPLES[1].replace("free prize", "fr3e pr1ze"))
    says(f"lowers the probability to {two['probability of spam']}")
    read(panel, message=EXAMPLES[2])
    assert any(text.get_text().startswith("not ") for text in panel.canvas.scene[1].texts)
    assert misspelt["known words"] == "3 of 9"


@pytest.mark.parametrize(
    "text",
    ["", "FREE free, Free", r"$\bad{$ <b>win</b> 😀 你好 '\"", "x" * 160, "İ" * 160, "a\tb\x00"],
    ids=ascii,
)
def test_any_message_gets_the_models_own_probability(text, sms, message):
    page = Browser(panel := message)
    frame = page.ask("rest", {"message": text})
    p = fitted("L2", 1.0).predict_proba(sms.vectorizer.transform([text]))[0, 1]
    assert frame["message"] == "" and panel.readout.numbers["probability of spam"] == f"{p:.3f}"
    assert "<b>" not in frame["caption"] and "$" not in frame["caption"]
    compile(panel.script(), "script", "exec")


def test_the_longest_messages_fit_and_odd_ones_get_a_note(message, read):
    for length, gap in product(range(1, 60), [" ", "!", " ! "]):
        for piece, column, line in laid_out((("!" + "x" * length + gap) * 80)[:160]):
            assert column + len(piece) <= COLUMNS and line < LINES
    panel = message
    read(
        panel, message="call 07700 900123 txt www reply free text sms uk 150p your mobile stop com"
    )
    assert "PHONENUMBER" in panel.readout.note and "end of the axis" in panel.readout.note
    with pytest.raises(ValueError, match="must be text"):
        panel.set(message=3)


@pytest.mark.parametrize("repeats, runs_over", [(4, False), (400, True)])
def test_a_long_message_is_scored_whole(repeats, runs_over, sms, message):
    text = "see you at the station at the usual time, " * repeats + (
        "Txt WIN to claim your free prize, reply stop www uk 150p mobile ringtone PHONENUMBER"
    )
    model = fitted("L2", 1.0)
    start, whole = model.decision_function(sms.vectorizer.transform([text[:160], text]))
    assert start < 0 < whole
    Browser(panel := message).ask("rest", {"message": text})
    assert panel.readout.numbers["score z"] == f"{whole:.2f}"
    assert ("only its start is drawn" in panel.readout.note) == runs_over
    assert max(word.get_position()[1] for word in panel.canvas.scene[0].texts) <= LINES


@pytest.mark.thorough
def test_the_web_edition_offers_named_messages(tmp_path):
    (tmp_path / "frames").mkdir()
    stored = Album(tmp_path, (1,), 1e5).of_panel(panels.message(), {"message": ["See you"]})
    (control,) = stored["setup"]["controls"]
    assert control["kind"] == "menu" and control["names"] == [*EXAMPLES, "See you"]
    assert stored["more"] == ["type your own message"] and len(stored["frames"]) == 7


@pytest.mark.thorough
def test_repeats_leak(sms, says):
    leaky = c3.datasets.sms(repeats=True)
    sizes = [len(data.y) + len(data.y_test) for data in (leaky, sms)]
    says("collection's {:,} messages, {:,} are different".format(*sizes))
    known = set(leaky.messages)
    seen = np.array([message in known for message in leaky.messages_test])
    model = LogisticRegression(solver="newton-cg", tol=1e-10).fit(leaky.X, leaky.y)
    called, spam = model.predict(leaky.X_test), leaky.y_test == 1
    says(f"{seen.sum()} test messages", f"finds {called[spam & seen].mean():.0%} of the spam")
    says(f"{called[spam & ~seen].mean():.0%} of the other spam")


def test_near_copies_still_leak_without_the_exact_repeats(sms, says):
    assert not set(sms.messages) & set(sms.messages_test)
    spam = sms.X_test[sms.y_test == 1]
    similarity = 1 - pairwise_distances(spam, sms.X, metric="cosine").min(axis=1)
    same, near = similarity > 1 - 1e-9, similarity > 0.9 - 1e-9
    found = fitted("L2", 1.0).predict(spam)
    says(f"{same.sum()} of the {len(found)} test spams", f"these, {near.sum()} share")
    says(f"{found[near].mean():.0%} of those {near.sum()}, but only {found[~near].mean():.0%}")


def test_one_message_by_hand(says):
    three = ["Call me, call me!", "A free call", "Am I free?"]
    row = CountVectorizer(binary=True).fit_transform(three).toarray()[1]
    says(f"has the row ${tuple(row.tolist())}$", "weights $(-1, 1, 2, 0)$ and $b = -2$")
    says(f"$1 + 2 - 2 = {row @ [-1, 1, 2, 0] - 2}$")


def test_one_weight_by_hand(says):
    tried = np.array([0, 0.5, 1, 2])
    for target in (2, 0.5):
        costs, best = (tried - target) ** 2 / 2 + tried, soft_threshold(np.array(target), 1)
        row = [f"**{c:g}**" if each == best else f"{c:g}" for each, c in zip(tried, costs)]
        says(f"| $v = {target}$ | {' | '.join(row)} |", f"({target}, 1) = {best:g}$")
    says(f"0.5 becomes {0.5 / (1 + 1)}")


def test_one_batch_by_hand(says):
    x, y = np.array([6.0, 2, 4, 4]), np.array([1, 0, 1, 0])
    slopes = (c3.sigmoid(0) - y) * x
    for row in zip(range(1, 5), x, y, slopes):
        says("| {} | {:g} | {} | {:g} |".format(*row).replace("-", "−"))
    says(f"four rows is ${slopes.mean()}$", f"a mean of ${slopes[:2].mean():g}$")
    says(f"rows 3 and 4 give {slopes[2:].mean():g}")
    how = {"loss": "log_loss", "lam": 0.25, "batch_size": 2}
    after = next(sgd_steps(x[:2, None], 2 * y[:2] - 1, np.zeros(2), 0.1, **how))
    says(f"(-3 + 1) = {after[0]:g}$")


def test_the_diamond(says, read):
    panel = panels.diamond()
    assert [read(panel, lam=lam)["L1 zeros"] for lam in (0.5, 1.15, 1.2)] == ["0", "0", "1"]
    assert read(panel, lam=3)["L1 zeros"] == "2" and "to a point" in panel.readout.note
    shown = read(panel, lam=1.5)
    assert shown["L1 fit"] == "({:.2f}, {:.2f})".format(*soft_threshold(np.array([2, 1.2]), 1.5))
    says("$v = ({:g}, {:g})$".format(*panel.values["star"]))
    says(f"at 1.5 it is ${shown['L1 fit']}$", f"The L2 fit is ${shown['L2 fit']}$")
    random, zeros = np.random.RandomState(0), np.zeros(2)
    for _ in range(25):
        star, tilt, strength = random.uniform(-2.4, 2.6, 2), *random.uniform([-0.8, 0], [0.8, 3])
        H = np.array([[1, tilt], [tilt, 1]])
        l1, l2 = panels.penalized_fits(star, H, strength)
        pull = H @ (star - l1)
        assert np.all(abs(pull) <= strength + 1e-7)
        assert pull[l1 != 0] == pytest.approx(strength * np.sign(l1[l1 != 0]), abs=1e-7)
        assert H @ (star - l2) == pytest.approx(strength * l2, abs=1e-7)
        zeros += [np.any(l1 == 0), np.any(l2 == 0)]
    assert zeros[0] > 10 and zeros[1] == 0


def test_the_soft_threshold_is_derived(formula, says):
    bowl = formula(r"\tfrac12(w - v)^2")
    for sign, slope, root in [
        (1, r"w - v + \lambda", r"v - \lambda"),
        (-1, r"w - v - \lambda", r"v + \lambda"),
    ]:
        says(f"the slope is ${slope}$. It is zero at $w = {root}$")
        assert is_zero(sp.diff(bowl + lam * sign * w, w) - formula(slope))
        assert is_zero(formula(slope).subs(w, formula(root)))
    grid, values = np.linspace(-4, 4, 801), np.linspace(-3, 3, 25)
    for amount in (0, 0.5, 2):
        costs = (grid - values[:, None]) ** 2 / 2 + amount * abs(grid)
        assert grid[costs.argmin(axis=1)] == pytest.approx(soft_threshold(values, amount))
        assert exercises.soft_threshold.answer(values, amount) == pytest.approx(
            soft_threshold(values, amount)
        )
    slope = formula(r"w - v + \lambda w")
    assert is_zero(sp.diff(bowl + formula(r"\tfrac{\lambda}{2} w^2"), w) - slope)
    assert is_zero(slope.subs(w, formula(r"v/(1 + \lambda)")))


def test_the_square_is_completed(says):
    latex = (
        r"\eta\left[g\,(u - w) + \frac{(u - w)^2}{2\eta} + \lambda |u|\right] = "
        r"\frac12\big(u - (w - \eta g)\big)^2 + \eta\lambda |u| - \frac12 \eta^2 g^2"
    )
    says(latex)
    left, right = (parse(side, A=abs(u)) for side in latex.replace("|u|", "A").split("="))
    assert is_zero(left - right)


@pytest.mark.thorough
def test_the_path(sms, says, read):
    panel = panels.path()
    opening = panel.readout.numbers
    words, accuracy = opening["words in use"].split()[0], opening["test accuracy"]
    says(
        f"opens at $C = {panel.values['C']}$, where L1 uses {words} words",
        f"words and has an accuracy of {accuracy}",
    )
    for C in (0.003, 0.01, 0.1, 1):
        shown = read(panel, C=C)
        words = shown["words in use"].split()[0]
        says(f"| {C} | {words} | {shown['test accuracy']} | {shown['spam found']} |")
    scene, l2 = panel.canvas.scene, fitted("L2", 1.0).score(sms.X_test, sms.y_test)
    says(f"L2 filter has {l2:.3f}")
    assert float(accuracy) < l2  # so the opening picture does not answer the question
    assert 50 < np.count_nonzero(scene.W[np.argmax(scene.accuracy >= l2)]) < 150
    assert scene.W.any(axis=0).sum() <= CURVES
    assert scene.paths.get_ylim()[0] < scene.W.min() < scene.W.max() < scene.paths.get_ylim()[1]
    assert {sms.feature_names[j] for j in scene.W[CS.index(1)].argsort()[:2]} == {"lt", "gt"}
    assert all(fitted("L2", C).coef_.all() for C in CS)


def test_what_the_list_of_words_does_not_tell(sms, says):
    marked = np.array(["&lt;#&gt;" in message for message in sms.messages])
    assert not sms.y[marked].any() and marked.sum() > 0.75 * holding(sms, "lt").sum()
    assert not any("&lt;#&gt;" in m for m, y in zip(sms.messages_test, sms.y_test) if y)
    prize, model = holding(sms, "prize"), fitted("L1", 0.1)
    says(f"All {prize.sum()} training", f"{np.sum(prize & holding(sms, 'phonenumber'))} of them")
    assert sms.y[prize].all() and model.coef_[0, sms.vectorizer.vocabulary_["prize"]] == 0
    assert model.predict(sms.X[prize]).mean() > 0.9


def test_the_slopes_of_the_losses(formula, says):
    loss, slope = formula(r"\log(1 + e^{-tz})"), formula(r"-t\,\sigma(-tz)")
    assert is_zero(sp.diff(loss, z) - slope)
    for y in (0, 1):
        assert is_zero(slope.subs(t, 2 * y - 1) - formula(r"\hat p - y", phat=sigma(z), y=y))
    assert sp.diff(formula("1 - tz"), z) == -t
    assert SLOPES["hinge"](np.array([0.5, 1, 2])).tolist() == [-1, 0, 0]
    C, J, R, n = symbols("C J R n")
    assert is_zero((J + R / C) / n - (J / n + formula(r"\frac{1}{nC}") * R))


def test_the_boxed_step_descends_the_mean_cost():
    data, theta = c3.datasets.moons(), np.array([0.3, -0.2, 0.1])
    for loss in SLOPES:
        after = next(sgd_steps(data.X, data.t, theta, 0.5, loss=loss, lam=0.2, batch_size=200))
        gradient = minimize(
            lambda x, loss=loss: mean_cost(data.X, data.t, x, loss, 0.2), theta, tol=1e9
        ).jac
        assert after == pytest.approx(theta - 0.5 * gradient, abs=1e-6)


@pytest.mark.thorough
def test_batch_sizes(says, read):
    def final(size, decay=False, loss="log_loss"):
        return descend(loss, decay, size)[0][-1, 1]

    panel = panels.batches()
    best, single = read(panel, size=16), read(panel, size=1)
    says(f"end at {best['final cost']}, and the lowest possible cost is {best['lowest possible']}")
    says(f"which reach {final(3601):.2f}", f"give {single['steps']} steps")
    says(f"single rows reach {final(1, True):.3f}", f"reach only {final(16, True):.3f}")
    winners = {loss: min(SIZES, key=lambda size: final(size, loss=loss)) for loss in SLOPES}
    says(
        f"Batches of {winners['log_loss']} do best", f"there batches of {winners['hinge']} do best"
    )
    for loss in SLOPES:
        assert final(16, loss=loss) < min(final(1, loss=loss), final(3601, loss=loss))
        assert final(1, True, loss) < final(1, False, loss) / 3
        assert final(16, True, loss) > final(16, False, loss) > optimum(loss)[0]
    late = descend("log_loss", False, 1)[0][-36:, 1]
    assert 0.15 < np.median(late) < 0.25 and np.ptp(late) > 0.05


@pytest.mark.parametrize("decay", [False, True])
@pytest.mark.thorough
def test_every_run_is_in_view(decay):
    (panel := panels.batches()).set(decay=decay)
    for size in SIZES:
        costs, trail, _ = descend("log_loss", decay, size)
        for ax, points in zip(panel.canvas.scene, (costs, trail)):
            low, high = np.reshape(limits_of(ax), (2, 2)).T
            assert np.all(low <= points) and np.all(points <= high)


@pytest.mark.thorough
def test_tf_idf(sms, says, formula):
    vectorizer = TfidfVectorizer().fit(sms.messages)
    X, X_test = map(vectorizer.transform, (sms.messages, sms.messages_test))
    idf = formula(r"1 + \log\frac{1 + n}{1 + n_j}", n=3601, n_j=int(holding(sms, "you").sum()))
    you, ringtone = (vectorizer.idf_[vectorizer.vocabulary_[word]] for word in ("you", "ringtone"))
    assert float(idf) == pytest.approx(you) and ringtone > you and X.nnz == sms.X.nnz
    for C in (1, 100):
        model = LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(X, sms.y)
        says(f"{model.score(X_test, sms.y_test):.3f} at $C = {C}$")


@pytest.mark.thorough
def test_neighbours(sms, says):
    long, other, ok = np.zeros((3, 60))
    long[:24], other[16:40], ok[59] = 1, 1, 1
    assert np.sum((long - ok) ** 2) == 25 < np.sum((long - other) ** 2) == 32
    says("$16 + 16 = 32$", "$24 + 1 = 25$")
    apart = pairwise_distances([long], [other, ok], metric="cosine")[0]
    says("8/24 = {:.2f}$ apart, and each is {:g} away".format(*apart))
    spam = sms.X_test[sms.y_test == 1]
    plain, cosine = (
        KNeighborsClassifier(metric=metric).fit(sms.X, sms.y).predict(spam).mean()
        for metric in ("euclidean", "cosine")
    )
    assert plain < 0.35 and cosine > 0.78  # whichever way the ties fall
    assert sms.y[sms.X.getnnz(axis=1) <= 5].mean() < 0.02
    empty = np.flatnonzero(sms.X.getnnz(axis=1) == 0)
    says('Four training messages, such as ":)", contain no word', "then decide the vote")
    assert len(empty) == 4 and ":)" in [sms.messages[i] for i in empty] and not sms.y[empty].any()
    nearest = KNeighborsClassifier().fit(normalize(sms.X), sms.y).kneighbors(normalize(spam))[1]
    assert np.mean(np.isin(nearest, empty).sum(axis=1) >= 3) > 0.5
    rows = sms.X[sms.X.getnnz(axis=1) > 0][:50]
    squared = pairwise_distances(normalize(rows)) ** 2
    assert squared == pytest.approx(2 * pairwise_distances(rows, metric="cosine"), abs=1e-9)


def test_naive_bayes_is_linear_and_too_sure(sms, cells, holds):
    holds(r"\tfrac14 \times 6 \times 2 = 3")
    (cell,) = [cell for cell in cells if "MultinomialNB()" in cell.source]
    exec(cell.source, names := {"np": np, "sms": sms, "X": sms.X, "y": sms.y})
    model = MultinomialNB().fit(sms.X, sms.y)
    logs = model.predict_log_proba(sms.X_test)
    assert logs[:, 1] - logs[:, 0] == pytest.approx(sms.X_test @ names["w"] + names["b"])
    wrong, doubt = model.predict(sms.X_test) != sms.y_test, np.exp(logs.min(axis=1))
    assert 1 - wrong.mean() == pytest.approx(
        fitted("L2", 1.0).score(sms.X_test, sms.y_test), abs=0.01
    )
    sure = doubt < 0.01
    assert wrong[sure].sum() > 5 * doubt[sure].sum()
    assert holding(sms, "claim")[holding(sms, "prize")].mean() > 0.4


@pytest.mark.thorough
def test_a_flat_boundary_separates_every_training_message(sms, says):
    says("already separates the training set")
    assert SVC(kernel="linear").fit(sms.X, sms.y).score(sms.X, sms.y) == 1


def test_pairs_of_words_see_a_not():
    texts, y = ["good", "not good", "bad", "not bad"], [1, 0, 0, 1]
    single, pairs = (
        make_pipeline(CountVectorizer(ngram_range=(1, most)), LogisticRegression(C=100))
        .fit(texts, y)
        .score(texts, y)
        for most in (1, 2)
    )
    assert single < pairs == 1


def test_exercises_hold_for_real_models(sms, says):
    bag = CountVectorizer(binary=True, vocabulary=["free", "prize", "call", "lunch"])
    row = bag.transform(["FREE prize!! Call for a free holiday"])
    assert row @ [1.5, 1, 2.25, -2] - 5 == exercises.score.answer

    labels = sms.y[holding(sms, "phonenumber")]
    spam, ham, share = labels.sum(), np.sum(labels == 0), sms.y.mean()
    says(f"the counts are {spam} and {ham}, with a share of {share:.3f}")
    C = exercises.first_C.answer(spam, ham, share)
    assert f"$g = {-1 / C:.0f}$ and $C = {C:.4f}$" in exercises.first_C.explanation
    assert [np.count_nonzero(fitted("L1", C * f).coef_) for f in (0.99, 1.01)] == [0, 1]

    data, start = c3.datasets.moons(), (np.zeros(2), 0.0)
    how = {"alpha": 0.1, "learning_rate": "constant", "eta0": 0.05, "shuffle": False}
    model = SGDClassifier(**how).partial_fit(data.X, data.y, [0, 1])
    mine = exercises.sgd_epoch.answer(*start, data.X, data.t, 0.05, 0.1, 1)
    assert np.append(*mine) == pytest.approx(np.append(model.coef_, model.intercept_))
    order, how = np.random.RandomState(0).permutation(200), {"lam": 0.1, "decay": False}
    steps = sgd_steps(data.X, data.t, np.zeros(3), 0.05, loss="hinge", batch_size=16, **how)
    mine = exercises.sgd_epoch.answer(*start, data.X[order], data.t[order], 0.05, 0.1, 16)
    assert np.append(*mine) == pytest.approx(next(islice(steps, 12, None)))


def in_place(w, b, X, t, eta, lam, size):
    for i in range(0, len(X), size):
        pairs = list(zip(X[i : i + size], t[i : i + size]))
        inside = [(x, label) for x, label in pairs if label * (x @ w + b) < 1]
        w *= 1 - eta * lam
        for x, label in inside:
            w += eta * label * x / len(pairs)
            b += eta * label / len(pairs)
    return w, b


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("score", "-1/4", "Right"),
        ("first_C", lambda s, h, p: abs(1 / (h * p - s * (1 - p))), "Right"),
        ("soft_threshold", soft_threshold, "Right"),
        ("soft_threshold", lambda v, a: [max(x - a, 0) + min(x + a, 0) for x in v], "Right"),
        ("soft_threshold", lambda v, a: soft_threshold(v, a).astype(v.dtype), "Not yet"),
        ("sgd_epoch", in_place, "Right"),
    ],
)
def test_answers_that_a_student_might_give(name, answer, words):
    assert words in repr(getattr(exercises, name).check(answer))
