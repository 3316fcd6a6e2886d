"""Notebook 15's forms: the workbench, tuning, the one look at the test rows, and the script."""

from pathlib import Path

from ...workbench.forms.bench import shared
from ...workbench.forms.choosing import Metric, Scaling, Workbench
from ...workbench.forms.deciding import Script, Tuning, Verdict
from ...workbench.forms.extras import Extras
from ...workbench.forms.page import Form


def workbench(
    path: str | Path | None = None,
    label: str | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Form:
    """Choose the table that the rest of the lesson works on. With a path, start on that file."""
    if path is not None:
        shared().open(Path(path).expanduser(), Path(path).name, label, encoding, sheet)
    elif encoding or sheet:
        raise ValueError("An encoding or a sheet belongs to a file. Give its path too.")
    elif label not in (None, shared().table.label):
        shared().change(label=label)
    return Workbench(shared())


def metric() -> Form:
    """The workbench's menu of metrics again, to have where they are explained."""
    return Metric(shared())


def scaling() -> Form:
    """The workbench's tick box again, to have beside a panel."""
    return Scaling(shared())


def extras() -> Form:
    """Class weights, a tuned threshold, trees and a bag of words; and every model's score."""
    return Extras(shared())


def tuning() -> Form:
    """Search a grid of settings by cross-validation."""
    return Tuning(shared())


def verdict() -> Form:
    """Lock a choice, and only then score it on the test rows."""
    return Verdict(shared())


def script() -> Form:
    """The stand-alone program for the chosen model."""
    return Script(shared(), Path())
