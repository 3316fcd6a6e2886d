"""What `explore` says beside its picture about one fitted model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from warnings import WarningMessage

from sklearn.exceptions import ConvergenceWarning

from ..plotting.models import parts_of

# For each of scikit-learn's kernels, the parameters that are not in its formula.
UNUSED = {"linear": {"gamma", "degree", "coef0"}, "rbf": {"degree", "coef0"}, "sigmoid": {"degree"}}


def on_searches(fitted: Any, controls: Sequence[str]) -> Iterator[str]:
    """Which controls a search overrules, and what it chose."""
    for prefix, part in parts_of(fitted).items():
        searched = [f"{prefix}estimator__{name}" for name in _searched(part)]
        for control in controls:
            if any(control == name or control.startswith(f"{name}__") for name in searched):
                yield f"The search sets {control} itself, so that control has no effect."
        if best := getattr(part, "best_params_", None):
            chosen = ", ".join(f"{name}={_shown(value)}" for name, value in best.items())
            yield f"The search chose {chosen}."


def on_kernels(fitted: Any, controls: Sequence[str]) -> Iterator[str]:
    """Which controls the present kernel does not use."""
    parts = parts_of(fitted)
    kernels_searched = any("kernel" in name for part in parts.values() for name in _searched(part))
    if kernels_searched:  # then the estimator's own kernel is not the one in use
        return
    for prefix, part in parts.items():
        kernel = str(getattr(part, "kernel", ""))
        for name in sorted(UNUSED.get(kernel, ())):
            if prefix + name in controls:
                yield f"The {kernel} kernel does not use {name}."


def on_warnings(caught: Sequence[WarningMessage]) -> Iterator[str]:
    """The opening line of the first warning. scikit-learn's go on with links to its manual."""
    if caught:
        opening, _, rest = str(caught[0].message).strip().partition("\n")
        yield opening.rstrip(":. ") + "."
        if rest and issubclass(caught[0].category, ConvergenceWarning):
            yield "Scale the features, or raise max_iter."


def _searched(part: Any) -> list[str]:
    """The parameters that a search sets. It is unfitted if a wrapper has fitted copies of it."""
    if hasattr(part, "best_params_"):
        return list(part.best_params_)
    grids = getattr(part, "param_grid", None) or getattr(part, "param_distributions", [])
    return [name for grid in ([grids] if isinstance(grids, Mapping) else grids) for name in grid]


def _shown(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else " ".join(str(value).split())
