"""Live panels for notebook 15. Both follow the table that is chosen in the workbench."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from ..live.controls import Choice
from ..live.panel import Panel, Readout
from ..plotting import style
from ..plotting.regions import draw_image
from ..plotting.scores import draw_scores_by_model
from ..plotting.style import Array
from ..tables.recipes import MODELS, Recipe
from ..tables.study import Scores
from .common import code_line
from .your_own_data_bench import Bench, shared
from .your_own_data_folds import Live, live_for, sliders
from .your_own_data_page import Columns, Following
from .your_own_data_slice import COMPONENTS, Slice

SHADES = LinearSegmentedColormap.from_list("", ["white", "#c9b3c0"])(np.arange(256), bytes=True)


def fold_scores(bench: Bench | None = None) -> Panel:
    """Every model's five fold scores, and one model's out-of-fold confusion matrix."""
    bench = bench or shared()
    results: dict[str, Scores] = {}

    def scenery(figure: Figure, model: str) -> tuple[Live, Axes, Axes]:
        live = live_for(bench.study, bench.table.scale)
        results.clear()
        left, right = figure.subplots(1, 2, width_ratios=[1.5, 1])
        lowest = min(live.validate(Recipe(name, live.scale)).folds.min() for name in MODELS)
        style.set_limits(left, (max(lowest - 0.1, -0.02), 1.02, len(MODELS) - 0.5, -0.5))
        title = f"{style.brief(bench.table.name, 18)}: folds, mean ± SD"
        style.label_axes(left, bench.table.metric, "", title)
        left.set_yticks(range(len(MODELS)), MODELS)
        left.tick_params(axis="y", length=0)
        left.axhspan(
            MODELS.index(model) - 0.5, MODELS.index(model) + 0.5, color="#f5eef2", zorder=0
        )
        _confusion_axes(right, live.names, f"{model}, out of fold")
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
        for name in MODELS:
            # A solver that ran to its step limit takes seconds, so it waits for the hand to rest.
            if not (draft and name in results and results[name].note):
                results[name] = live.validate(live.recipe(name, C, gamma, k, p))
        draw_scores_by_model(left, MODELS, [scores.folds for scores in results.values()])
        for figures in list(left.texts):  # the readout has them
            figures.remove()
        chosen = results[model]
        _draw_confusion(right, chosen.confusion)
        if not draft:
            bench.drag(chosen.recipe)
        numbers = {name: f"{s.mean:.3f} ± {s.sd:.3f}" for name, s in results.items()}
        note = live.note + " ".join(s.note for s in results.values() if s.note)
        code = f"model = {code_line(chosen.recipe.classifier()).removesuffix('.fit(X, y)')}"
        return Readout(numbers, code, note or "Training rows only: the test rows play no part.")

    controls = {**sliders(), "model": Choice("model", MODELS[1:], "RBF SVM")}
    alt = "Five fold scores for the baseline and for each model, beside a confusion matrix."
    return Following(bench, scenery, draw, controls, alt=alt, size=(790, 330))


def regions(bench: Bench | None = None) -> Panel:
    """A slice through two models that are fitted on all of the features."""
    bench = bench or shared()
    across, up = Columns("across", [], None), Columns("up", [], None)
    offered: list[str] = []  # while the table's columns stay the same, so does the view

    def renew(values: Mapping[str, Any]) -> dict[str, Any]:
        names, numbers = bench.study.features.columns, len(bench.study.features.numeric)
        chosen: dict[str, Any] = {}
        for menu, component, name in zip((across, up), COMPONENTS, (names[0], names[:2][-1])):
            options = [component] * (numbers >= 2) + bench.features
            opening, now = component if numbers > 2 else name, values.get(menu.label)
            chosen[menu.label] = now if now in options and offered == bench.offered else opening
            menu.renew(options, opening, chosen[menu.label])
        offered[:] = bench.offered
        return chosen

    def scenery(figure: Figure, across: str, up: str, model: str) -> Slice:
        live = live_for(bench.study, bench.table.scale)
        return Slice(figure, live, (across, up), [model, "KNN"])

    def draw(
        scene: Slice, model: str, C: float, gamma: float, k: int, p: float, draft: bool
    ) -> Readout:
        live, numbers, notes = scene.live, {}, [scene.live.note, scene.note]
        recipes = [live.recipe(name, C, gamma, k, p) for name in (model, "KNN")]
        for ax, recipe in zip(scene.axes, recipes):
            scene.draw(ax, recipe, draft)
            scores = live.validate(recipe)
            numbers[f"{recipe.model}, CV {live.study.metric}"] = (
                f"{scores.mean:.3f} ± {scores.sd:.3f}"
            )
            notes.append(scores.note)
        code = ", ".join(code_line(r.classifier()).removesuffix(".fit(X, y)") for r in recipes)
        return Readout(numbers, code, " ".join(filter(None, notes)))

    renew({})
    controls = {
        **sliders(),
        "across": across,
        "up": up,
        "model": Choice("left", MODELS[1:-1], "RBF SVM"),
    }
    alt = (
        "The decision regions of two models on a plane through the table, under its training rows."
    )
    return Following(bench, scenery, draw, controls, renew=renew, alt=alt, size=(790, 330))


def _confusion_axes(ax: Axes, names: list[str], title: str) -> None:
    count = len(names)
    style.set_limits(ax, (-0.5, count - 0.5, -0.5, count - 0.5), equal=True)
    style.label_axes(ax, "predicted", "true", title)
    ticks = np.arange(0, count, 1 + (count - 1) // 12)
    shown = [style.brief(names[tick], 14) for tick in ticks]
    crowded = len(shown) * max(map(len, shown)) > 28
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(ticks, shown, parse_math=False, **(slant if crowded else {}))
    ax.set_yticks(count - 1 - ticks, shown, parse_math=False)


def _draw_confusion(ax: Axes, confusion: Array) -> None:
    """Each cell is shaded by its share of its row, so that a rare class shows as well as any."""
    shares, count = confusion / confusion.sum(axis=1, keepdims=True), len(confusion)
    draw_image(ax, SHADES, (255 * np.sqrt(shares[::-1])).astype(int))
    if count <= 10:
        for (true, predicted), n in np.ndenumerate(confusion):
            if n or count <= 4:
                size = 12 if count <= 4 else 8
                ax.text(predicted, count - 1 - true, str(n), ha="center", va="center", size=size)
