"""How a lesson looks while jupyterlab-deck presents it.

The styles travel in the notebook's metadata, where the extension finds them on any server.
"""

from copy import deepcopy
from typing import Any

from chapter3lib.app.course import tagged

PICTURE_HEIGHT = 470  # at most, for a picture that is not a panel
OUTPUT_ONLY = "slide-output-only"  # the tag of a cell whose code is not shown on its slide
_QUIZ = ".jp-RenderedMarkdown:has(> details + p:empty)"
_RULES = {
    "": "inset: 0 !important; width: auto !important; background: var(--jp-layout-color0)",
    ".jp-Notebook": "height: 100vh !important; width: 100% !important; top: 0 !important",
    ".jp-WindowedPanel-outer": "padding: 0 !important",
    ".jp-WindowedPanel-outer::after": "display: none !important",
    ".jp-WindowedPanel-inner": "height: auto !important; min-height: 0 !important",
    ".jp-WindowedPanel-viewport": (
        "position: static; box-sizing: border-box; padding: 24px 28px 0 24px;"
        "--jp-content-font-size1: 22px; --jp-content-presentation-font-size1: 22px;"
        "--jp-content-line-height: 1.42; --jp-code-font-size: 18px;"
        "--jp-code-presentation-font-size: 18px"
    ),
    ".jp-Cell": "border: 0 !important; outline: 0 !important; box-shadow: none !important",
    ".jp-deck-mod-onscreen": "content-visibility: visible !important",
    # A click on either would fold an output away.
    ":is(.jp-Collapser, .jp-OutputArea-promptOverlay)": "display: none !important",
    f'[data-jpf-cell-tags*="{OUTPUT_ONLY}"] .jp-Cell-inputWrapper': "display: none",
    ".jp-RenderedHTMLCommon :is(h1, h2, h3)": "margin: 0 0 16px !important; font-size: 36px",
    ".jp-RenderedHTMLCommon :is(p, ul, ol, blockquote, table)": "margin-block: 0 14px",
    ".jp-RenderedHTMLCommon :is(ul, ol):has(> li:nth-child(13))": "font-size: 20px",
    ".jp-RenderedHTMLCommon table": "font-size: 19px; line-height: 26px",
    ".jp-RenderedHTMLCommon :is(td, th)": "padding: 3px 12px; max-width: none",
    'mjx-container[display="true"]': "margin: 8px 0 !important",
    ".jp-RenderedHTML > img": f"display: block; margin: auto; max-height: {PICTURE_HEIGHT}px",
    ".jp-RenderedMarkdown details img": "display: inline; max-width: 49%; max-height: 300px",
    ".c3-panel": "margin: 0 auto; zoom: 1.15",
    ".c3-code": "font-size: 12px !important",
    ".jp-RenderedText": "margin-bottom: 12px",
    _QUIZ: "columns: 2; font-size: 18px; line-height: 1.2; padding-bottom: 12px",
    f"{_QUIZ} > details": "break-before: avoid; break-inside: avoid",
    # A formula's box is taller than its line, and would catch a click on the next choice.
    f"{_QUIZ} summary *": "pointer-events: none",
    # The verdict on the choice in hand lies along the foot of the slide, and moves nothing.
    f"{_QUIZ} blockquote": (
        "position: fixed; inset: auto 0 0; z-index: 9; margin: 0 !important;"
        "padding: 10px 96px 0 40px; background: var(--jp-layout-color2); font-size: 22px;"
        "pointer-events: none"
    ),
    f"{_QUIZ} > details:not(:hover, :focus-within) blockquote": "display: none",
    f"{_QUIZ} > p": "margin-bottom: 3px !important; break-inside: avoid",
}


def _declarations(css: str) -> dict[str, str]:
    pairs = (declaration.split(":") for declaration in css.split(";"))
    return {name.strip(): value.strip() for name, value in pairs}


_STYLES = {f"&.jp-Deck {where}".strip(): _declarations(css) for where, css in _RULES.items()}


def add_slides(notebook: Any) -> None:
    """Turn the cells' tags into the standard `slideshow` metadata, and add the styles."""
    after_heading = False
    for cell in notebook.cells:
        if tagged(cell, "slide"):
            kind = "slide"
        elif tagged(cell, "setup") and not cell.outputs:
            kind = "skip"
        else:  # shown in its turn; but a bare heading does not wait for what follows it
            kind = "" if after_heading else "fragment"
        after_heading = cell.cell_type == "markdown" and cell.source.split("\n")[-1][:1] == "#"
        cell.metadata["slideshow"] = {"slide_type": kind}
        if tagged(cell, "hide-input", "code-apart"):
            cell.metadata.tags.append(OUTPUT_ONLY)
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {":root": deepcopy(_STYLES)}}
