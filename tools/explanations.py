"""Folds each "What happened" away, with the picture of the state that it describes."""

import json
from base64 import b64encode
from html import escape
from typing import Any

from chapter3lib import Panel
from chapter3lib.app.export.afterwards import states
from chapter3lib.live.canvas import encode

IN_THE_KERNEL = "print(__import__('tools.explanations').explanations.pictures({!r}, globals()))"


def pictures(after: Any, names: dict[str, Any]) -> str:
    """Runs in the lesson's kernel. Each state's picture and caption, as JSON."""
    found, shown = [], [out for out in names["Out"].values() if isinstance(out, Panel)]
    for panel in states(after, shown, names):
        assert panel.image
        numbers = " · ".join(f"{name}: {value}" for name, value in panel.readout.typeset)
        caption = f"At {panel.settings}. {numbers}" if panel.settings else numbers
        found.append([b64encode(encode(panel.image, exact=True)).decode(), caption])
    return json.dumps(found)


def fold(cell: Any, found: list[list[str]]) -> None:
    """`shows` holds each picture's alt text."""
    alts = cell.metadata.get("shows", [])
    alts = [alts] if isinstance(alts, str) else alts
    parts = ["<details><summary><b>What happened</b></summary>", cell.source]
    for number, ((png, caption), alt) in enumerate(zip(found, alts, strict=True), 1):
        cell.setdefault("attachments", {})[f"after-{number}.png"] = {"image/png": png}
        parts.append(f"![{alt}](attachment:after-{number}.png)")
        parts.append(f"<p><small>{escape(caption, quote=False).replace('*', '&#42;')}</small></p>")
    if found:
        cell.metadata["captions"] = [caption for _, caption in found]
    cell.source = "\n\n".join([*parts, "</details>"])


def kept(built: Any) -> list[list[str]]:
    """What `pictures` gave for a cell that is built already."""
    pngs = [attachment["image/png"] for attachment in built.get("attachments", {}).values()]
    return [list(pair) for pair in zip(pngs, built.metadata.get("captions", []))]
