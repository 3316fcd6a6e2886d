"""Two other ways to put a picture on the page. These run in the notebook's kernel."""

from typing import Any

import anywidget
import ipywidgets
from ipympl.backend_nbagg import Canvas, FigureManager

from chapter3lib import Panel
from chapter3lib.live.arguments import named


def through_ipympl(panel: Panel, name: str) -> ipywidgets.VBox:
    """The panel's own kept figure and its own quick drawing function, on ipympl's canvas."""
    kept: Any = panel.canvas
    control: Any = panel.controls[name]
    canvas, stops = Canvas(kept.figure), control.stops()
    slider = ipywidgets.SelectionSlider(options=stops, value=panel.values[name])
    FigureManager(canvas, 0)
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False

    def redraw(change: Any) -> None:
        for artist in kept._added():
            artist.remove()
        values = panel.values | {name: change.new, "draft": True}
        values["result"] = panel.computation(values).result
        panel._draw(kept.scene, **named(panel._draw, values))
        canvas.draw()  # sent at once: draw_idle would first wait for the browser to ask

    slider.observe(redraw, "value")
    return ipywidgets.VBox([slider, canvas])


class Floor(anywidget.AnyWidget):
    """A bare canvas that follows a slider, with no kernel."""

    _esm = """export default { render({ el }) {
        el.innerHTML = `<div class="c3-slider">
            <input type="range" max="120" data-lm-suppress-shortcuts></div>
            <canvas width="820" height="510"></canvas>`;
        const [slider, canvas] = el.querySelectorAll("input, canvas");
        const picture = new OffscreenCanvas(820, 510), pen = picture.getContext("2d");
        slider.oninput = () => {
            pen.fillStyle = `hsl(${3 * slider.value} 50% 50%)`;
            pen.fillRect(0, 0, 820, 510);
            canvas.getContext("2d").drawImage(picture, 0, 0);
        };
    } }"""
