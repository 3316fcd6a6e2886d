"""Live panels for notebook 15. Both follow the table that is chosen in the workbench."""

from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live.code import code_of
from ...live.controls import Choice
from ...live.panel import Panel, Readout
from ...plotting import style
from ...plotting.scores import KEY, draw_folds
from ...workbench.forms.bench import Bench, shared
from ...workbench.forms.page import Following, departures, spread
from ...workbench.pictures import copy_code
from ...workbench.pictures.folds import Live, live_for, sliders
from ...workbench.pictures.scores import confusion_axes, draw_confusion, scores_axes
from ...workbench.pictures.slice import COMPONENTS, NONE, Slice, slice_for
from ...workbench.recipes import MODELS, SETTINGS, Recipe
from ...workbench.validation import Scores
from ..common import LARGE

WAITING = "A score shown as … appears when you stop dragging."


def fold_scores(bench: Bench | None = None) -> Panel:
    """Every model's five fold scores, and one model's out-of-fold confusion matrix."""
    bench = bench or shared()

    def recipes_for(C: float, gamma: float, k: int, p: float) -> dict[str, Recipe]:
        return {name: live_for(bench).recipe(name, C, gamma, k, p) for name in MODELS}

    def scenery(figure: Figure, model: str) -> tuple[Live, Axes, Axes]:
        live = live_for(bench)
        defaults = [live.study.validate(live.recipe(name)) for name in MODELS]
        left, right = figure.subplots(1, 2, width_ratios=[2.6, 1])
        scores_axes(left, defaults, model, bench.table.metric, _title(bench))
        confusion_axes(right, live.names, f"{model},\nout of fold")
        style.legend(figure, KEY)
        return live, left, right

    def draw(
        scene: tuple[Live, Axes, Axes],
        model: str,
        C: float,
        gamma: float,
        k: int,
        p: float,
        draft: bool,
    ) -> Readout:
        live, left, right = scene
        recipes, results = recipes_for(C, gamma, k, p), {}
        # A moving hand leaves time for one new model. These are one for each slider.
        followed = model, "KNN", model if "C" in SETTINGS[model] and C != 1 else "RBF SVM"
        for row, (name, recipe) in enumerate(recipes.items()):
            quick = recipe == live.recipe(name) or (name in followed and live.is_quick(recipe))
            if quick or not draft:
                results[name] = live.study.validate(recipe)
                draw_folds(left, row, results[name].folds)
        if model in results:
            draw_confusion(right, results[model].confusion)
        if not draft:
            bench.drag(results[model].recipe)
        numbers = {name: spread(results[name]) if name in results else "…" for name in MODELS}
        remark = WAITING if len(results) < len(MODELS) else _remark(results.values())
        note = live.note + remark or "Training rows only: the test rows are not used."
        return Readout(numbers, f"model = {_code(live, [recipes[model]])}", note)

    def script(C: float, gamma: float, k: int, p: float) -> str:
        return copy_code.script(bench, recipes_for(C, gamma, k, p))

    controls = {**sliders(), "model": Choice("model", MODELS[1:], "RBF SVM")}
    alt = "Five fold scores for the baseline and for each model, beside a confusion matrix."
    return Following(bench, scenery, draw, controls, alt=alt, size=(820, 530), script=script)


def regions(bench: Bench | None = None) -> Panel:
    """A slice through two models that are fitted on all of the features."""
    bench = bench or shared()
    across, up = Choice("across", [], None), Choice("up", [], None)
    offered: list[str] = []  # while the table's columns stay the same, so does the view

    def renew(values: Mapping[str, Any]) -> dict[str, Any]:
        features = bench.study.features
        names, numbers = features.numeric + features.categorical or [NONE], len(features.numeric)
        chosen: dict[str, Any] = {}
        for menu, component, name in zip((across, up), COMPONENTS, (names[0], names[:2][-1])):
            options = list(bench.features or [NONE])
            if numbers >= 2:
                options.insert(0, component)
            opening, now = component if numbers > 2 else name, values.get(menu.label)
            chosen[menu.label] = now if now in options and offered == bench.offered else opening
            menu.options, menu.value = options, opening
        offered[:] = bench.offered
        return chosen

    def recipes_for(model: str, C: float, gamma: float, k: int, p: float) -> dict[str, Recipe]:
        live, metric = live_for(bench), bench.table.metric
        return {f"{m}, CV {metric}": live.recipe(m, C, gamma, k, p) for m in (model, "KNN")}

    def scenery(figure: Figure, across: str, up: str, model: str) -> tuple[Slice, list[Axes]]:
        cut = slice_for(live_for(bench), (across, up))
        return cut, cut.frame(figure, [model, "KNN"])

    def draw(
        scene: tuple[Slice, list[Axes]],
        model: str,
        C: float,
        gamma: float,
        k: int,
        p: float,
        draft: bool,
    ) -> Readout:
        (cut, axes), recipes, results = scene, recipes_for(model, C, gamma, k, p), {}
        live = cut.live
        for ax, (name, recipe) in zip(axes, recipes.items()):
            cut.draw(ax, recipe, draft)
            if recipe == live.recipe(recipe.model) or not draft:  # a draft has time for no more
                results[name] = live.study.validate(recipe)
        numbers = {name: spread(results[name]) if name in results else "…" for name in recipes}
        remark = WAITING if len(results) < len(recipes) else _remark(results.values())
        return Readout(numbers, _code(live, recipes.values()), live.note + (cut.note or remark))

    def script(model: str, C: float, gamma: float, k: int, p: float) -> str:
        return copy_code.script(bench, recipes_for(model, C, gamma, k, p))

    renew({})
    controls = {
        **sliders(),
        "across": across,
        "up": up,
        "model": Choice("left model", MODELS[1:-1], "RBF SVM"),
    }
    alt = (
        "The decision regions of two models on a plane through the table, under its training rows."
    )
    return Following(
        bench, scenery, draw, controls, renew=renew, alt=alt, size=LARGE, script=script
    )


def _title(bench: Bench) -> str:
    return ", ".join([style.brief(bench.table.name), *departures(bench.table)])


def _remark(results: Iterable[Scores]) -> str:
    troubles = {"Did not converge": "step limit", "No threshold to tune": "not tuned"}
    notes = [(scores.recipe.model, scores.note) for scores in results]
    found = {said: [m for m, note in notes if sign in note] for said, sign in troubles.items()}
    return " ".join(f"{said}: {', '.join(models)}." for said, models in found.items() if models)


def _code(live: Live, recipes: Iterable[Recipe]) -> str:
    models = ", ".join(code_of(live.study.classifier(recipe)) for recipe in recipes)
    return f"{models}  # before the threshold is tuned" if live.base.threshold else models
