"""The estimators that take sparse matrices: the L1 penalty, and SGD."""

import tracemalloc
from itertools import islice

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import nnls
from sklearn import linear_model
from sklearn.datasets import load_breast_cancer, load_wine, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import scale

import chapter3lib as c3
from chapter3lib.algorithms import sgd
from chapter3lib.algorithms.fast import l1_newton
from chapter3lib.algorithms.fast.batches import batches
from tests.helpers import passes_estimator_checks

L1, SGD = c3.L1LogisticRegression, c3.SGDClassifier
both = pytest.mark.parametrize("model", [L1(), SGD(random_state=0)], ids=["L1", "SGD"])
losses = pytest.mark.parametrize("loss", ["log_loss", "hinge"])


@pytest.fixture(scope="module")
def sms():
    return c3.datasets.sms()


def table(seed, n=80, m=12):
    """Half of the entries are 0, and the labels are noisy."""
    random = np.random.RandomState(seed)
    X = random.randn(n, m) * (random.rand(n, m) < 0.5)
    z = X[:, :3] @ [2, -2, 1] + random.randn(n)
    return X, 1 * (z > np.quantile(z, random.uniform(0.3, 0.8)))


def l1_cost(model, X, y, C):
    loss = np.logaddexp(0, -(2 * y - 1) * model.decision_function(X)).sum()
    return C * loss + np.abs(model.coef_).sum()


def liblinear(C):
    how = {"solver": "liblinear", "intercept_scaling": 1000, "random_state": 0}
    return linear_model.LogisticRegression(C=C, l1_ratio=1, tol=1e-6, max_iter=1000, **how)


def assert_optimal(model, X, y, C):
    """The conditions that define the optimum, which need no other solver."""
    errors, w = C * (model.predict_proba(X)[:, 1] - y), model.coef_[0]
    slopes = errors @ X
    assert np.abs(slopes).max() <= 1 + 1e-4 and abs(errors.sum()) <= 1e-5 * C
    assert slopes[w != 0] == pytest.approx(-np.sign(w[w != 0]), abs=1e-4)


@pytest.mark.parametrize("model", [L1(), SGD(), SGD(loss="hinge")], ids=repr)
@pytest.mark.thorough
def test_the_contract(model):
    assert passes_estimator_checks(model)


@pytest.mark.parametrize("C", [0.02, 0.2, 1, 10])
@pytest.mark.parametrize("seed", range(5))
def test_l1_reaches_scikit_learns_optimum(seed, C):
    X, y = table(seed)
    how = {"solver": "saga", "tol": 1e-10, "max_iter": 10**5, "random_state": 0}
    theirs = linear_model.LogisticRegression(C=C, l1_ratio=1, **how).fit(X, y)
    for rows in (X, sparse.csr_array(X)):
        ours = L1(C=C).fit(rows, y)
        assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-4)
        assert np.array_equal(ours.coef_ == 0, theirs.coef_ == 0)
        assert l1_cost(ours, X, y, C) <= l1_cost(theirs, X, y, C) + 1e-8
        assert C * ours.costs_[-1] == pytest.approx(l1_cost(ours, X, y, C))
        assert_optimal(ours, X, y, C)


@pytest.mark.parametrize("C", [0.01, 0.1, 1, 10])
def test_l1_on_the_messages(sms, C):
    ours, theirs = (model.fit(sms.X, sms.y) for model in (L1(C=C), liblinear(C)))
    cost, their_cost = (l1_cost(model, sms.X, sms.y, C) for model in (ours, theirs))
    assert cost <= their_cost * (1 + 1e-9)
    assert_optimal(ours, sms.X, sms.y, C)
    assert ours.n_iter_ <= 30


AWKWARD = {
    "wide": lambda X: np.c_[X, np.random.RandomState(0).randn(len(X), 200)],
    "copied columns": lambda X: np.c_[X, X, -X],
    "constant columns": lambda X: np.c_[X, np.ones(len(X)), np.zeros(len(X))],
    "mixed units": lambda X: X * np.logspace(-3, 4, X.shape[1]),
    "far from the origin": lambda X: X + 1000,
    "all zero": lambda X: 0 * X,
    "one column": lambda X: X[:, :1],
}


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize("name", AWKWARD)
def test_l1_on_awkward_tables(name, form):
    for seed, C in enumerate([0.1, 1, 100, 1e4]):
        X, y = table(seed)
        X = AWKWARD[name](X)
        # A dense X is fitted centred, so an offset multiplies what `tol` leaves along b.
        assert_optimal(L1(C=C, tol=1e-7 if form is np.asarray else 1e-6).fit(form(X), y), X, y, C)


def test_l1_needs_no_scaling_and_takes_many_classes():
    X, y = load_breast_cancer(return_X_y=True)
    assert_optimal(L1(C=10).fit(X, y), X, y, 10)
    X, y = load_wine(return_X_y=True)
    model = L1().fit(X, np.array(["a", "b", "c"])[y])
    assert model.coef_[1] == pytest.approx(L1().fit(X, y == 1).coef_[0])


@pytest.mark.parametrize("seed", range(4))
def test_newton_ends_where_the_plain_steps_do(seed):
    X, y = table(seed)
    rows = sparse.csr_array(X) if seed % 2 else X
    fast, plain = (L1(C=0.3, solver=solver).fit(rows, y) for solver in ("newton", "proximal"))
    assert fast.coef_ == pytest.approx(plain.coef_, abs=1e-4)
    assert np.array_equal(fast.coef_ == 0, plain.coef_ == 0) and fast.n_iter_ < plain.n_iter_ / 10
    assert np.diff(plain.costs_).max() <= 1e-12


def test_the_bowls_bottom_is_that_of_nnls():
    for seed in range(100):
        random = np.random.RandomState(seed)
        A, target, start = random.randn(9, 8) + seed % 4, random.randn(9), random.rand(8)
        found = l1_newton._bottom(A.T @ A, A.T @ (A @ start - target), start)
        assert found == pytest.approx(nnls(A, target)[0], abs=1e-8)


@pytest.mark.parametrize("size", [1, 7, 80, 500])
def test_quick_batches_are_plain_slices(size):
    (X, t), random = table(0), np.random.RandomState(0)
    X[::3], order, w = 0, random.permutation(80), random.randn(12)
    found = list(batches(sparse.csr_array(X), t, order, size))
    for start, (rows, labels) in zip(range(0, 80, size), found, strict=True):
        chosen = order[start : start + size]
        errors = random.randn(len(chosen))
        assert np.array_equal(labels, t[chosen]) and rows @ w == pytest.approx(X[chosen] @ w)
        assert errors @ rows == pytest.approx(errors @ X[chosen])


@losses
@pytest.mark.parametrize("decay", [False, True])
def test_single_rows_give_scikit_learns_very_steps(loss, decay):
    (X, y), order = table(1), np.random.RandomState(0).permutation(80)
    steps = sgd.sgd_steps(X, 2 * y - 1, np.zeros(13), 0.3, loss=loss, lam=0.05, decay=decay)
    how = {"learning_rate": "invscaling", "eta0": 0.3, "power_t": 0.5 * decay, "shuffle": False}
    theirs = linear_model.SGDClassifier(loss, alpha=0.05, **how)
    theirs.partial_fit(X[order], y[order], [0, 1])
    assert next(islice(steps, 79, None)) == pytest.approx(np.r_[theirs.coef_[0], theirs.intercept_])


@losses
def test_sgd_is_as_accurate_as_scikit_learns(sms, loss):
    sets = [(sms.X, sms.y, sms.X_test, sms.y_test)]
    for seed in range(4):
        X, y = make_classification(2400, n_informative=5, n_classes=2 + seed % 2, random_state=seed)
        sets.append((scale(X)[:400], y[:400], scale(X)[400:], y[400:]))
    for seed, (X, y, *test) in enumerate(sets):
        models = (kind(loss, random_state=seed) for kind in (SGD, linear_model.SGDClassifier))
        ours, theirs = (model.fit(X, y).score(*test) for model in models)
        assert ours >= theirs - 0.01


@pytest.mark.parametrize("size", [1, 16, 1000])
def test_sgd_nears_the_optimum_at_C_of_one_over_n_lambda(size):
    X, y = table(2)
    exact = c3.LogisticRegression(C=1 / (80 * 0.05)).fit(X, y)
    lowest = sgd.mean_cost(X, 2 * y - 1, np.r_[exact.coef_[0], exact.intercept_], "log_loss", 0.05)
    model = SGD(alpha=0.05, batch_size=size, random_state=0).fit(X, y)
    assert 0 <= round(model.costs_.min() - lowest, 14) <= 0.02


@losses
def test_partial_fit_goes_on_from_where_it_was(loss):
    X, y = table(3)
    model = SGD(loss, eta=0.5, batch_size=8, random_state=0)
    for _ in range(3):
        model.partial_fit(sparse.csr_matrix(X), y, classes=[0, 1])
    steps = sgd.sgd_steps(X, 2 * y - 1, np.zeros(13), 0.5, loss=loss, lam=1e-4, batch_size=8)
    assert np.r_[model.coef_[0], model.intercept_] == pytest.approx(next(islice(steps, 29, None)))
    before = model.intercept_[0]
    assert model.partial_fit(X[y == 0], y[y == 0]).intercept_[0] < before


@both
@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_every_form_gives_the_dense_fit_and_is_left_alone(model, form):
    X, y = table(4)
    rows, z = form(X), model.fit(X, y).decision_function(X)
    assert model.fit(rows, y).decision_function(rows) == pytest.approx(z, abs=1e-4)
    assert np.array_equal(rows.toarray(), X)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "model", [L1(), L1(solver="proximal", max_iter=3), SGD(max_iter=2, batch_size=64)], ids=repr
)
def test_the_messages_are_never_made_dense(sms, model):
    tracemalloc.start()
    try:
        model.fit(sms.X, sms.y).predict_proba(sms.X)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8e6  # dense, they take 194e6 bytes


@pytest.mark.parametrize(
    "model, words",
    [
        *[(L1(C=C), "C must be") for C in (0, -1, np.inf, np.nan, "1")],
        (L1(solver="saga"), "'newton', 'proximal'"),
        (L1(max_iter=0), "max_iter"),
        (SGD(loss="log"), "'log_loss', 'hinge'"),
        (SGD(alpha=-1), "alpha"),
        (SGD(eta=0), "eta"),
        *[(SGD(batch_size=size), "batch_size") for size in (0, 2.5, None)],
        (SGD(tol=None), "tol"),
        (SGD(eta=1e9, alpha=1, batch_size=1), "smaller eta"),
    ],
    ids=repr,
)
def test_bad_settings(model, words):
    with pytest.raises(ValueError, match=words):
        model.fit(*table(0))


@both
def test_bad_data(model):
    X, y = table(0)
    holed = X.copy()
    holed[5, 2] = np.nan
    for rows, labels, words in [
        (sparse.csr_matrix(holed), y, "NaN .* row 5, column 2"),
        (sparse.csr_array(X), y[1:], "80 rows but y has 79"),
        (sparse.csr_array(X), 0 * y, "only one class"),
        (sparse.csr_array(X * 1e200), y, "too extreme"),
        (["free prize", "see you"], [1, 0], "CountVectorizer"),
    ]:
        with pytest.raises(ValueError, match=words):
            model.fit(rows, labels)
    model.fit(X, y)
    for rows, words in [(sparse.csr_array(X[:, :5]), "5 features"), (["hi"], "CountVectorizer")]:
        with pytest.raises(ValueError, match=words):
            model.predict(rows)


def test_bad_classes_in_partial_fit():
    X, y = table(0)
    with pytest.raises(ValueError, match="needs classes="):
        SGD().partial_fit(X, y)
    model = SGD().partial_fit(X, y, [0, 1])
    with pytest.raises(ValueError, match="y holds 2"):
        model.partial_fit(X, 2 * y)
    with pytest.raises(ValueError, match="must stay"):
        model.partial_fit(X, y, [0, 1, 2])


def test_a_fit_that_falls_short_says_so():
    with pytest.warns(ConvergenceWarning, match="in 2 steps"):
        L1(max_iter=2).fit(*table(0))
    with pytest.warns(ConvergenceWarning, match="scale the features"):
        SGD(eta=1e-3, max_iter=30, random_state=0).fit(*load_breast_cancer(return_X_y=True))
    assert not hasattr(SGD(loss="hinge"), "predict_proba")


def lowest_cost(X, y):
    exact = c3.LogisticRegression(C=1e4 / len(y)).fit(X, y)
    return sgd.mean_cost(X, 2 * y - 1, np.r_[exact.coef_[0], exact.intercept_], "log_loss", 1e-4)


def signal_and_labels():
    random = np.random.RandomState(0)
    z = random.randn(300, 2)
    return z, 1 * (0.8 * z[:, 0] + random.logistic(size=300) > 0)


UNITS = {
    "years beside the signal": lambda z: np.c_[z[:, 0], np.round(2005 + 8 * z[:, 1])],
    "the signal in years": lambda z: np.round(2005 + 8 * z),
    "one year": lambda z: np.c_[z, np.full(len(z), 2020)],
    "years or 0": lambda z: np.c_[z[:, 0], np.where(z[:, 1] > 0.3, 2020, 0)],
    "incomes": lambda z: np.c_[z[:, 0], np.exp(10 + 1.5 * z[:, 1])],
    "small": lambda z: z * [0.02, 1],
}


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("name", UNITS)
def test_sgd_reaches_the_minimum_in_any_units(name, form):
    z, y = signal_and_labels()
    X = UNITS[name](z)
    pieces = SGD(random_state=0)
    for _ in range(40):
        pieces.partial_fit(form(X), y, [0, 1])
    for model, slack in [(SGD(random_state=0).fit(form(X), y), 0.015), (pieces, 0.03)]:
        theta = np.r_[model.coef_[0], model.intercept_]
        assert sgd.mean_cost(X, 2 * y - 1, theta, "log_loss", 1e-4) < lowest_cost(X, y) + slack


def test_the_hinge_loss_reaches_its_minimum_on_years():
    z, y = signal_and_labels()
    X = UNITS["the signal in years"](z)
    exact = c3.SVC(C=1e4 / 300, kernel="linear").fit(X - 2005, y)
    theta = np.r_[exact.coef_[0], exact.intercept_]
    lowest = sgd.mean_cost(X - 2005, 2 * y - 1, theta, "hinge", 1e-4)
    assert SGD("hinge", random_state=0).fit(X, y).costs_.min() < lowest + 0.025


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_sgd_does_not_take_a_narrow_valley_for_the_minimum(form):
    z, y = signal_and_labels()
    X = np.c_[10 * z[:, 1], 10 * z[:, 1] + 0.1 * z[:, 0]]
    with pytest.warns(ConvergenceWarning, match="nearly repeats another"):
        assert SGD(max_iter=60, random_state=0).fit(form(X), y).n_iter_ == 60


@pytest.mark.parametrize("model", [c3.LogisticRegression(1e4), c3.SoftmaxRegression(1e4), L1(1e4)])
@pytest.mark.parametrize("name", UNITS)
def test_the_other_solvers_do_not_stop_short_in_any_units(name, model):
    z, y = signal_and_labels()
    X = UNITS[name](z)
    best = c3.LogisticRegression(1e6).fit(scale(X), y).predict_proba(scale(X))
    assert model.fit(X, y).predict_proba(X) == pytest.approx(best, abs=0.01)


def test_the_messages(sms):
    assert sms.X.shape == (3601, 6721) and sms.X_test.shape == (1544, 6721)
    assert not set(sms.messages) & set(sms.messages_test) and len(set(sms.messages)) == 3601
    assert set(sms.X.data) == {1} and (sms.X.sum(axis=0) > 0).all()  # no word is from the test set
    assert (sms.vectorizer.transform(sms.messages) != sms.X).nnz == 0
    assert sms.y.mean() == pytest.approx(sms.y_test.mean(), abs=1e-3)
