"""The forms for tuning, the one look at the test rows, and the script."""

from functools import lru_cache
from pathlib import Path

import ipywidgets

from .. import rare
from .. import script as scripts
from ..recipes import MODELS, TREES, Recipe
from ..validation import Scores, Study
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
    text,
)
from .record import Look

EVERY = "every model"
LARGE = "font-size:18px; font-weight:600"


class Tuning(Form):
    title = "Tuning by cross-validation."

    def __init__(self, bench: Bench) -> None:
        self.model = ipywidgets.Dropdown(**named("Model", "210px"))
        self.start = button("Tune")
        self.bar = ipywidgets.IntProgress(layout={"width": "130px"})
        self.doing = ipywidgets.HTML()
        self.on(self.start, lambda _: self._tune())
        super().__init__(bench, "choice", [row(self.model, self.start, self.bar, self.doing)])

    def sync(self) -> None:
        options = [EVERY, *self.bench.table.models]
        offer(self.model, options, self.model.value if self.model.value in options else EVERY)
        self.start.disabled, self.doing.value = False, ""
        self.bar.value, self.bar.layout.visibility = 0, "hidden"

    def report(self) -> str:
        tuned, table = self.bench.work.tuned, self.bench.table
        if not tuned:
            return paragraph(f"Nothing has been tuned on {table.name} yet. Press Tune.")
        best, shown = tuned[0], _leaders(tuned)
        close = sum(scores.mean >= best.mean - best.sd for scores in tuned[1:])
        rows = [(describe(s.recipe), spread(s), f"{s.rows:,}") for s in shown]
        summary = (
            f"Settings tried on {table.name}: {len(tuned)}. Others within one SD of the best: "
            f"{close}."
        )
        notes = list(dict.fromkeys(scores.note for scores in shown if scores.note))
        head = ["best settings", f"CV {table.metric}", "rows used"]
        return grid(head, rows) + paragraph(summary) + bullets(notes)

    def _tune(self) -> None:
        self.start.disabled, self.bar.layout.visibility = True, "visible"
        models = self.bench.table.models if self.model.value == EVERY else [self.model.value]
        self.bench.tune(models, self._progress)

    def _progress(self, done: int, total: int, what: str) -> None:
        self.bar.max, self.bar.value = total, done
        self.doing.value = text(f"{what}: {done} of {total}")


class Verdict(Form):
    title = "The test score, which is hidden until the choice is locked."

    def __init__(self, bench: Bench) -> None:
        self.choice = ipywidgets.Dropdown(**named("Your choice", "630px"))
        self.choice.layout.max_width = "98%"
        # Two buttons, not one that changes: a double click would lock, and at once unlock.
        self.lock = button("Lock, and see the score")
        self.unlock = button("Unlock", "")
        self._test = lru_cache(maxsize=len(MODELS + TREES))(Study.test)
        self.on(self.choice, bench.choose)
        self.on(self.lock, lambda _: bench.lock())
        self.on(self.unlock, lambda _: bench.unlock())
        super().__init__(bench, "choice", [self.choice, row(self.lock, self.unlock)])

    def sync(self) -> None:
        bench, work = self.bench, self.bench.work
        sources = [(scores.recipe, "tuned") for scores in _leaders(work.tuned)]
        if bench.dragged and bench.dragged not in bench.recipes():
            sources.append((bench.dragged, "from the sliders"))
        sources += [(recipe, "default") for recipe in bench.recipes()]
        names: dict[Recipe, str] = {}
        for recipe, source in [*sources, (work.choice, "chosen earlier")]:
            names.setdefault(recipe, f"{describe(recipe)} ({source})")
        offer(self.choice, [(name, recipe) for recipe, name in names.items()], work.choice)
        self.choice.disabled = self.lock.disabled = work.locked
        self.unlock.disabled = not work.locked

    def report(self) -> str:
        bench, study, verdict = self.bench, self.bench.study, self.bench.verdict
        chosen = f"{describe(bench.work.choice)}, on {bench.table.name}."
        history = _history(bench.record.looks) if bench.record.looks not in ([], [verdict]) else ""
        if not verdict:
            seen = (
                "You have seen a score on these test rows. Whatever you choose now is chosen "
                "with that knowledge, so they are no longer unseen."
            )
            hidden = f"{chosen} The test score is not computed until you lock your choice."
            return paragraph(hidden) + paragraph(seen if bench.looks else "", ALERT) + history
        scores, first = study.validate(verdict.recipe), bench.looks[0]
        again = (
            f"You have now looked at these test rows {len(bench.looks)} times, so the best of "
            f"the scores is likely to flatter. Report your first, {first.metric} {first.score:.3f} "
            f"for {describe(first.recipe)}; or report them all, and say so."
        )
        context = (
            f"{chosen} Cross-validation gave {spread(scores)}. On the same "
            f"{len(study.y) - len(study.y_train):,} test rows, the majority baseline scores "
            f"{self._test(study, Recipe('baseline')):.3f}."
        )
        missed = rare.hidden(study, scores)
        return (
            paragraph(f"Test {verdict.metric}: {verdict.score:.3f}", LARGE)
            + paragraph(f"{context} {scores.note}")
            + paragraph(missed and f"In cross-validation: {missed}", ALERT)
            + paragraph(again if len(bench.looks) > 1 else "", ALERT)
            + paragraph(bench.record.trouble, ALERT)
            + history
            + (self._others() if bench.table.is_sample else "")
        )

    def _others(self) -> str:
        study = self.bench.study
        rows = [
            (describe(r), spread(study.validate(r)), f"{self._test(study, r):.3f}")
            for r in self.bench.recipes()
        ]
        return (
            "<details><summary>This is only a practice table, so you may see how the others would "
            f"have done</summary>{grid(['default settings', 'CV', 'test'], rows)}</details>"
        )


class Script(Form):
    title = "A stand-alone script for the chosen model."

    def __init__(self, bench: Bench, folder: Path) -> None:
        self.folder = folder
        self.save = button("Save script and table")
        self.on(self.save, lambda _: self._save())
        super().__init__(bench, "choice", [row(self.save)])

    def sync(self) -> None:
        self.save.disabled = not self.bench.work.locked

    def report(self) -> str:
        bench, choice = self.bench, self.bench.work.choice
        if saved := self._files():
            program, table = saved
            code = program.read_text(encoding="utf-8")
            status = (
                paragraph(f"Saved {program.name} and {table.name} beside this notebook.")
                + f"<p>Run it in a new cell with <code>!python {program.name}</code>, or in a "
                f"JupyterLab terminal, in that folder, with <code>python {program.name}</code></p>"
            )
        else:
            data = scripts.data_file(bench.study, self.folder)
            code = scripts.script(bench.study, choice, data.name)
            wait = "It scores the test rows, so lock your choice to save it."
            sentences = [f"For {describe(choice)}, on {bench.table.name}."]
            sentences += [] if data.exists() else [f"It reads {data.name}, which Save writes."]
            sentences += [] if bench.work.locked else [wait]
            status = paragraph(" ".join(sentences))
        style = (
            "overflow:auto; margin:0; padding:8px; white-space:pre; "
            "font-size:12px; line-height:1.35; border:1px solid #999"
        )
        listing = f'<pre style="{style}">{text(code)}</pre>'
        return f"{status}<details><summary>Show the script</summary>{listing}</details>"

    def _save(self) -> None:
        study, choice = self.bench.study, self.bench.work.choice
        if not self._files():  # a double click saves once
            scripts.save(study, choice, self.folder)

    def _files(self) -> tuple[Path, Path] | None:
        """The script and table that were saved for the present choice, if they are still there."""
        return scripts.saved(self.bench.study, self.bench.work.choice, self.folder)


def _history(looks: list[Look]) -> str:
    """Every look at any table's test rows, so that no change of table or metric loses one."""
    return paragraph("Your test scores so far, from the first:") + bullets(
        [
            f"{look.metric} {look.score:.3f}: {describe(look.recipe)}, on {look.table} "
            f"(label “{look.label}”, features: {look.features})."
            + (f" Kept together: {look.groups}." if look.groups else "")
            for look in looks
        ]
    )


def _leaders(tuned: list[Scores]) -> list[Scores]:
    """Each model's best settings; or, if only one was tuned, its best five."""
    best: dict[str, Scores] = {}
    for scores in tuned:
        best.setdefault(scores.recipe.model, scores)
    return list(best.values()) if len(best) > 1 else tuned[:5]
