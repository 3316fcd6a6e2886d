"""LaTeX as MathML, which browsers typeset themselves: no script, and one font of our own."""

import re
from html import unescape
from pathlib import Path

from fontTools import subset
from math_core import LatexError, LatexToMathML

from . import packages

# A formula in running text with more than these may be wider than a phone, and scrolls.
MOST_ELEMENTS, MOST_CHARACTERS = 20, 30
_CONVERTER = LatexToMathML(fancy_error=False)
# Code, tags and what is marked as plain text are matched first, so that they are passed over.
_FORMULA = re.compile(
    r"<(pre|code|script|style|math)\b.*?</\1>"
    r'|<(\w+) class="mathjax_ignore".*?</\2>'
    r"|<[^>]*>"
    r"|\$\$(?P<block>[^<$]+)\$\$"
    r"|\$(?P<inline>[^<$]+)\$",
    re.DOTALL,
)
_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff"
# Latin, accents, Greek, punctuation, letter-like signs, arrows, operators and maths alphabets.
_LETTERS = "20-17F,2C6-3FF,2000-23FF,25A0-25FF,27C0-27FF,2A00-2AFF,1D400-1D56B,1D6A4-1D7D7"


def typeset(html: str) -> str:
    """Replace each `$…$` and `$$…$$` in the text of some HTML. The page needs `maths.css`."""

    def replace(match: re.Match[str]) -> str:
        latex = match["block"] or match["inline"]
        return mathml(unescape(latex), block=bool(match["block"])) if latex else match[0]

    return _FORMULA.sub(replace, html)


def mathml(latex: str, *, block: bool = False) -> str:
    """One formula. Raises `ValueError` if any of it cannot be typeset."""
    try:
        markup = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        raise ValueError(f"cannot typeset ${latex}$: {error}") from error
    if block:
        return f'<span class="formula">{markup}</span>'
    characters = len(re.sub(r"<[^>]*>", "", markup))
    long = markup.count("</m") > MOST_ELEMENTS or characters > MOST_CHARACTERS
    return f'<span class="long">{markup}</span>' if long else markup


def install(folder: Path) -> None:
    """Write `maths.css` and its font, STIX Two Math, into a folder."""
    options = subset.Options(flavor="woff", layout_features=["*"], name_IDs=["*"], hinting=False)
    font = subset.load_font(packages.file(_FONT), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(_LETTERS))
    subsetter.subset(font)
    folder.mkdir(parents=True, exist_ok=True)
    subset.save_font(font, folder / "maths.woff", options)
    font.close()
    (folder / "maths.css").write_bytes(Path(__file__).with_name("maths.css").read_bytes())
