"""The parts of a study as scikit-learn code. A learner's text enters only as a Python literal."""

from inspect import getsource
from pprint import pformat

from .features import CATEGORIES
from .metrics import COUNTING, METRICS, responses
from .recipes import SETTINGS, Recipe
from .splits import group_folds, group_split
from .validation import FOLDS, INNER_FOLDS, Study

SPLIT = (
    "X_train, X_test, y_train, y_test = "
    "train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)"
)
GROUP_SPLIT = """\
train, test = group_split(y, groups)
X_train, X_test, y_train, y_test = X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]"""
# cross_val_score cannot give the threshold's folds the groups of the rows that a fit gets.
GROUP_THRESHOLD = f'''\
def fitted(pipeline, X, y):
    """The threshold's own folds keep the groups whole too."""
    if isinstance(pipeline[-1], TunedThresholdClassifierCV):
        pipeline[-1].set_params(cv=group_folds(y, groups, {INNER_FOLDS}))
    return pipeline.fit(X, y)
'''
GROUP_SCORES = """\
scores = np.zeros(len(folds))
for i, (fit, held) in enumerate(folds):
    fitted(pipeline, X_train.iloc[fit], y_train.iloc[fit])
    scores[i] = scorer(pipeline, X_train.iloc[held], y_train.iloc[held])"""
SCORES = "scores = cross_val_score(pipeline, X_train, y_train, cv=folds, scoring=scorer)"
SAMPLE = f'''\
def sample(X, y, share):
    """This share of each class, and at least a row per fold. The split has shuffled the rows."""
    by_class = y.groupby(y)
    keep = by_class.cumcount() < (share * by_class.transform("size")).round().clip(lower={FOLDS})
    return X[keep], y[keep]
'''
PREPARE = """\
# Inside the pipeline, each step learns only from the rows that the model is fitted on.
fill_gaps = SimpleImputer(strategy="median", keep_empty_features=True)
numbers = make_pipeline(fill_gaps{scaler})
text = OneHotEncoder(
    max_categories={most}, handle_unknown="infrequent_if_exist", sparse_output=False
)
"""
COLUMNS = (
    'prepare = ColumnTransformer([("numbers", numbers, NUMERIC), ("text", text, CATEGORICAL)])'
)
BAGS = """\
parts = [("numbers", numbers, NUMERIC), ("text", text, CATEGORICAL)]
for i, name in enumerate(WORDS):  # a column for each word: 1 if the text has it, else 0
    parts.append((f"words{i}", CountVectorizer(binary=True, dtype=float), name))
prepare = ColumnTransformer(parts, sparse_threshold=1)"""


def names(study: Study) -> str:
    """Sets NUMERIC, CATEGORICAL and, if there are any, WORDS."""
    features = study.features
    kinds = {"NUMERIC": features.numeric, "CATEGORICAL": features.categorical}
    kinds |= {"WORDS": features.words} if features.words else {}
    lists = {kind: pformat(columns, width=80, compact=True) for kind, columns in kinds.items()}
    return "\n".join(f"{kind} = {text}".replace("\n", "\n    ") for kind, text in lists.items())


def features(study: Study) -> str:
    """Sets X, from `table`."""
    lines = "X = table[NUMERIC + CATEGORICAL].astype(dict.fromkeys(NUMERIC, float))"
    return lines + '\nX[WORDS] = table[WORDS].fillna("")' if study.features.words else lines


def split(study: Study, threshold: bool) -> str:
    """Sets X_train, X_test, y_train and y_test, from X, y and, if there are any, `groups`."""
    if not study.groups:
        return SPLIT
    functions = [getsource(group_folds), getsource(group_split)]
    functions += [GROUP_THRESHOLD] if threshold else []
    return "\n" + "\n\n".join([*functions, GROUP_SPLIT])


def scores(study: Study, threshold: bool) -> str:
    """Sets `scores`, from `pipeline`."""
    return GROUP_SCORES if study.groups and threshold else SCORES


def preparation(study: Study, scale: bool) -> str:
    """Sets `prepare`."""
    steps = PREPARE.format(scaler=", StandardScaler()" if scale else "", most=CATEGORIES)
    return steps + (BAGS if study.features.words else COLUMNS)


def scoring(study: Study) -> str:
    """Sets `scorer` and `folds`."""
    metric, M = study.metric, len(study.classes)
    ranked = f"response_method={responses(M)!r}".replace("'", '"')
    if metric in COUNTING or (metric == "ROC AUC" and M == 2):
        scorer = f"get_scorer({literal(METRICS[metric])})"
    elif metric == "ROC AUC":
        each = "lambda y, z: roc_auc_score(pd.get_dummies(y), z),  # each class against the rest"
        scorer = f"make_scorer(\n    {each}\n    {ranked},\n)"
    else:
        positive = f"    pos_label={literal(study.classes[study.positive])},\n" if M == 2 else ""
        scorer = f"make_scorer(\n    average_precision_score,\n    {ranked},\n{positive})"
    if study.groups:
        return f"scorer = {scorer}\nfolds = group_folds(y_train, groups, {FOLDS})"
    return f"scorer = {scorer}\nfolds = StratifiedKFold({FOLDS}, shuffle=True, random_state=0)"


def model(study: Study, recipe: Recipe) -> str:
    """An expression, with the settings that matter written out. It may use `scorer`."""
    recipe = study.validate(recipe).recipe if recipe.threshold else study.suited(recipe)
    classifier = study.classifier(recipe)
    kind, settings = type(classifier), classifier.get_params()
    theirs = {"k": "n_neighbors", "depth": "max_depth"}
    theirs |= {"p": "metric"} if recipe.p == "cosine" else {}
    shown = [theirs.get(name, name) for name in SETTINGS[recipe.model]]
    shown += [name for name, usual in kind().get_params().items() if settings[name] != usual]
    arguments = ", ".join(f"{name}={literal(settings[name])}" for name in dict.fromkeys(shown))
    plain = f"{kind.__name__}({arguments})"
    tuned = f"TunedThresholdClassifierCV(\n    {plain}, scoring=scorer, cv={INNER_FOLDS}\n)"
    return tuned if recipe.threshold else plain


def literal(value: object) -> str:
    """As repr, but in double quotes wherever that changes nothing else."""
    code = repr(value)
    return f'"{code[1:-1]}"' if isinstance(value, str) and '"' not in value else code
