"""Links between the lessons, as links between their exported pages."""

import re
from typing import Any
from urllib.parse import unquote, urlsplit


def slug(text: str) -> str:
    """One anchor for a heading, whether a link spells it GitHub's way or Jupyter's."""
    return "-".join(re.sub(r"[^\w\s-]", "", unquote(text).lower()).replace("-", " ").split())


def relink(soup: Any, names: dict[str, str], *, anchors: bool = True) -> None:
    """`names` maps a file to its page. A link to a file that is not exported becomes plain text."""
    for link in soup.select("a[href]"):
        url = urlsplit(link["href"])
        path = unquote(url.path).removeprefix("./")
        if url.scheme or url.netloc or path == "index.html":
            continue
        if path == "playground.html" and anchors:  # what follows its "#" is a state, not a heading
            continue
        if path and path not in names:
            link.unwrap()
        else:
            anchor = f"#{slug(url.fragment)}" if anchors and url.fragment else ""
            link["href"] = names.get(path, "") + anchor
