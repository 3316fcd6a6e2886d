"""What a column's name says about it."""

import re

ID_WORDS = {"id", "uid", "uuid", "guid", "identifier"}
# A bare ending would also catch "acid" and "paid".
RUN_ON_ID = "(user|customer|client|patient|passenger|student|subject|sample|case|order|item)id"
SERIAL_WORDS = {"no", "nr", "num", "number", "code", "key", "serial", "#"}
SUBJECTS = (
    "patient|subject|subj|participant|person|respondent|volunteer|donor|student|pupil|user|"
    "customer|client|speaker|writer|player|animal|mouse|rat"
)
THINGS = (
    "sample|specimen|record|case|entry|observation|obs|individual|trial|run|session|batch|"
    "recording|invoice|accession|seq|sequence|household|barcode|receipt"
)
MEASURES = (
    "mass|weight|height|length|width|depth|size|area|volume|distance|radius|diameter|altitude|"
    "elevation|age|year|price|cost|income|salary|wage|revenue|sale|profit|amount|value|balance|"
    "fare|budget|population|count|total|score|point|dose|speed|rate|pressure|temperature|temp|"
    "duration|mileage|calorie|energy|level|gram|metre|meter|hour|minute|second|dollar|euro"
)
UNITS = "g|kg|mg|lb|mm|cm|m|km|ml|ms|hz|kcal|usd|eur|gbp"
DATES = (
    "date|datum|fecha|datetime|timestamp|ts|when|epoch|dob|born|created|updated|"
    "visit|admitted|collected|recorded"
)
LABELS = "label|class|target|outcome|diagnosis|result|status"


def parts(name: object) -> list[str]:
    """'PassengerId' and 'passenger_id' both give ['passenger', 'id']."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return re.findall(r"[^\W_]+|#", spaced.lower()) or [""]


def is_id(name: str) -> bool:
    words = parts(name)
    return words[0] in ID_WORDS or words[-1] in ID_WORDS or bool(re.fullmatch(RUN_ON_ID, words[-1]))


def is_subject(name: str) -> bool:
    """'patient' and 'Patient no', but not 'patient age'."""
    return _is_one_of(SUBJECTS, name)


def is_thing(name: str) -> bool:
    """Something that is given a number, such as 'Sample'."""
    return _is_one_of(f"{SUBJECTS}|{THINGS}", name)


def is_measure(name: str) -> bool:
    words = parts(name)
    has_unit = len(words) > 1 and bool(re.fullmatch(UNITS, words[-1]))
    return has_unit or _mentions(f"({MEASURES})s?", name)


def is_date(name: str) -> bool:
    """'day' and 'admitted', but not 'spend per day'."""
    return _mentions(DATES, name) or parts(name) in (["day"], ["time"])


def is_time(name: str) -> bool:
    """A date, or else a duration, as 'reaction time' is."""
    return is_date(name) or _mentions("time|day", name)


def echoes(name: str, label: object, classes: list[object]) -> bool:
    """Whether the name recalls the label, as 'species_code' and 'is_setosa' do."""
    theirs = {word for each in [label, *classes] for word in parts(each) if len(word) > 2}
    return bool(theirs & set(parts(name))) or _mentions(LABELS, name)


def _is_one_of(nouns: str, name: str) -> bool:
    core = [word for word in parts(name) if word not in {*ID_WORDS, *SERIAL_WORDS, "name"}]
    return bool(re.fullmatch(f"({nouns})(id|no|nr)?", " ".join(core)))


def _mentions(pattern: str, name: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in parts(name))
