"""A question's Markdown and picture, for a page whose style sheet and maths are not ours."""

from collections.abc import Callable
from io import BytesIO

from matplotlib.figure import Figure
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

RULED = '<table border="1" cellpadding="6" style="border-collapse: collapse; margin: 1em 0">'


class Markup(IPythonRenderer):
    """`formula` turns LaTeX into the HTML that the other system typesets."""

    def __init__(self, formula: Callable[[str], str]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self._formula = formula
        self._markdown = MarkdownWithMath(renderer=self)

    def html(self, markdown: str) -> str:
        return self._markdown.render(markdown).replace("<table>", RULED).strip()

    def inline_math(self, body: str) -> str:
        return self._formula(" ".join(body.split()))

    def block_math(self, body: str) -> str:
        return "<br>" + self.inline_math(rf"\displaystyle {body}") + "<br>"


def png(figure: Figure) -> bytes:
    figure.savefig(picture := BytesIO(), format="png", dpi=100)
    return picture.getvalue()
