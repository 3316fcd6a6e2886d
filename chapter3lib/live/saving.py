"""What a saved notebook keeps of a panel."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
MARK = "chapter3_panel"  # in an output's metadata: the widget has a still picture behind it


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop panels' widget references from a notebook, which leaves their still pictures.

    A widget dies with its kernel; a saved reference to one opens as "model not found".
    """
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(MARK):
                output["data"].pop(WIDGET, None)
