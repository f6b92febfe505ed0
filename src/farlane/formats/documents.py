"""JSON and HTML, as other tools write them."""

import json
import re
import warnings
from typing import Any

from farlane.errors import Refusal

_JSON_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?:"|\}|$)')
_BLOCKS = ("p", "br", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def is_json(text: str) -> bool:
    return bool(_JSON_OPENING.match(text))


def read_json(text: str) -> Any:
    try:
        document = json.loads(text, strict=False)
        if _SURROGATE.search(text):  # half of an emoji cannot be saved
            return json.loads(json.dumps(document, ensure_ascii=False).encode(errors="replace"))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Its JSON is cut off or damaged at line {error.lineno}. Export it again."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("Its JSON is nested too deeply, or damaged. Export it again.") from None
    return document


def html_text(markup: str) -> str:
    """A line for each paragraph."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    if not re.search("[<&]", markup):
        return markup
    try:
        # It warns of text that looks like a file name or an address.
        with warnings.catch_warnings(action="ignore"):
            soup = BeautifulSoup(markup, "html.parser")
    except ParserRejectedMarkup:
        return markup
    for block in soup.find_all(_BLOCKS):
        block.insert_before("\n")
        block.append("\n")
    return "\n".join(filter(None, map(str.strip, soup.get_text().splitlines())))
