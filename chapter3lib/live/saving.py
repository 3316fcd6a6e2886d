"""What a saved notebook keeps of a panel."""

import json
from contextlib import suppress
from html import escape
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
MARK = "chapter3_panel"  # in an output's metadata: the widget has a still picture behind it
STATE = "application/vnd.jupyter.widget-state+json"
REVIVE = "To make it work in JupyterLab, choose Run ▸ Run All Cells."
CLICK = "In JupyterLab, click it to make it work. That runs the cells down to this one."
# With these attributes, JupyterLab runs its own commands on a click. Neither one scrolls the page.
RUN_TO_HERE = {
    "data-commandlinker-command": "apputils:run-all-enabled",
    "data-commandlinker-args": json.dumps(
        {"commands": ["notebook:run-all-above", "notebook:run-cell"]}
    ),
}


def clickable(picture: str) -> str:
    """A still's HTML, as a button that runs the notebook down to its cell."""
    link = " ".join(f'{name}="{escape(value)}"' for name, value in RUN_TO_HERE.items())
    plain = "padding:0;border:0;background:none;cursor:pointer"
    return f'<button type="button" {link} style="{plain}">{picture}</button>'


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the course's widgets from a notebook, which leaves their stills, as they last stood.

    A widget dies with its kernel; a saved reference to one opens as "model not found".
    """
    models = notebook.get("metadata", {}).get("widgets", {}).get(STATE, {}).get("state", {})
    outputs = [output for cell in notebook.get("cells", []) for output in cell.get("outputs", [])]
    for output in outputs:
        if output.get("metadata", {}).get(MARK) and (widget := output["data"].pop(WIDGET, None)):
            with suppress(LookupError, ValueError):  # then the still of its opening state stays
                _renew(output["data"], output["metadata"], models[widget["model_id"]], models)
    if not any(WIDGET in output.get("data", {}) for output in outputs):
        notebook.get("metadata", {}).pop("widgets", None)


def _renew(data: dict[str, Any], metadata: dict[str, Any], model: Any, models: Any) -> None:
    html = "".join(data["text/html"])
    if metadata[MARK] == "form":
        parts = [models[part]["state"].get("value", "") for part in metadata["parts"]]
        data["text/html"] = "".join(parts) + html[html.rindex("<p><em>") :]
    elif not model["state"]["frame"]["failed"]:
        (picture,) = (buffer["data"] for buffer in model["buffers"])
        image = html[: html.index("<p ")].replace("".join(data["image/png"]).strip(), picture)
        data.update({"text/html": image + model["state"]["frame"]["caption"], "image/png": picture})
