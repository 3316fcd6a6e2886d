"""Which colour and marker each label gets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .style import Array


class Classes:
    """Gives each label a slot in the palette: its place among the sorted labels.

    With `names`, the labels are 0, 1, 2, … and each is its own slot, so that a class keeps its
    colour across data sets that hold different classes.
    """

    def __init__(self, labels: Sequence[Any], names: Sequence[str] | None = None) -> None:
        self.labels = np.unique(np.concatenate([np.asarray(part).ravel() for part in labels]))
        if names is not None:
            if not set(self.labels.tolist()) <= set(range(len(names))):
                raise ValueError(
                    f"class_names[label] names a label, so the labels must be whole numbers from "
                    f"0 to {len(names) - 1}, not {self.labels.tolist()[:8]}."
                )
            self.labels = np.arange(len(names))
        self.names = [str(name) for name in (self.labels if names is None else names)]

    def slots(self, y: Any) -> Array:
        y = np.asarray(y).ravel()
        slots = np.minimum(np.searchsorted(self.labels, y), len(self.labels) - 1)
        strange = y[self.labels[slots] != y]
        if len(strange):
            raise ValueError(
                f"The model predicts {strange.tolist()[0]!r}, which is not one of the labels "
                f"{self.labels.tolist()[:8]}. Is it a classifier, fitted on labels like these?"
            )
        return slots
