"""The form of notebook 15's optional part: remedies for a rare class, trees, and free text."""

import ipywidgets
import pandas as pd

from .. import rare
from ..recipes import Recipe
from ..validation import Scores
from .bench import Bench
from .page import (
    ALERT,
    Form,
    bullets,
    button,
    describe,
    grid,
    named,
    offer,
    paragraph,
    row,
    spread,
    tick,
)


class Extras(Form):
    title = "Class weights, a tuned threshold, trees and a bag of words."

    def __init__(self, bench: Bench) -> None:
        self.weighted, self.threshold = tick("Weight the classes"), tick("Tune the threshold")
        self.trees = tick("Add a tree and a forest")
        self.words = ipywidgets.Dropdown(**named("Bag of words", "300px"))
        self.start = button("Compare")
        self.on(self.weighted, lambda on: bench.change(weighted=on))
        self.on(self.threshold, lambda on: bench.change(threshold=on))
        self.on(self.trees, lambda on: bench.change(trees=on))
        self.on(self.words, lambda names: bench.change(words=list(names)))
        self.on(self.start, lambda _: self._compare())
        ticks = row(self.weighted, self.threshold, self.trees)
        super().__init__(bench, "table", [ticks, row(self.words, self.start)])

    def sync(self) -> None:
        table, frame = self.bench.table, self.bench.cells[0]
        self.weighted.value, self.threshold.value = table.weighted, table.threshold
        self.trees.value = table.trees
        text = [
            n for n in frame if n != table.label and not pd.api.types.is_numeric_dtype(frame[n])
        ]
        chosen = tuple(table.words or ())
        options = dict.fromkeys([(), *((name,) for name in text), chosen])
        offer(self.words, [(", ".join(names) or "(none)", names) for names in options], chosen)

    def report(self) -> str:
        bench, study = self.bench, self.bench.study
        aside = paragraph(bench.aside, ALERT)
        if not all(map(study.knows, self._recipes())):
            return aside + paragraph(f"Press Compare, to score the models on {bench.table.name}.")
        results = self._compare()
        rows = [(describe(s.recipe), spread(s), self._found(s)) for s in results]
        rarest = study.classes[study.positive]
        head = [f"on {bench.table.name}", f"CV {study.metric}", f"“{rarest}” found"]
        notes = [f"{s.recipe.model}: {s.note}" for s in results if s.note]
        missed = paragraph(rare.hidden(study, rare.leader(results)), ALERT)
        return aside + grid(head, rows) + missed + bullets(notes)

    def _recipes(self) -> list[Recipe]:
        return [Recipe("baseline"), *self.bench.recipes()]

    def _compare(self) -> list[Scores]:
        return [self.bench.study.validate(recipe) for recipe in self._recipes()]

    def _found(self, scores: Scores) -> str:
        rarest = self.bench.study.positive
        return f"{scores.confusion[rarest, rarest]:,} of {scores.confusion[rarest].sum():,}"
