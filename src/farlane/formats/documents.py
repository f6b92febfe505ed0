"""JSON and HTML, as other tools write them."""

import json
import re
import warnings
from typing import Any

from farlane.errors import Refusal

# JSON that was pasted from a chat or a forum may have a fence or a comment before it.
_WRAPPING = re.compile(r"(?:\s*+(?:```|//|#).*+)*+")
_JSON_OPENING = re.compile(_WRAPPING.pattern + r'\s*+(?:\[\s*+)?\{\s*+(?:"|\}|$)')
_BLOCK = re.compile(r"</?(?:p|br|div|li|tr|td|th|h[1-6])\b", re.IGNORECASE)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def is_json(text: str) -> bool:
    return bool(_JSON_OPENING.match(text))


def read_json(text: str) -> Any:
    text = _WRAPPING.sub(lambda found: "\n" * found[0].count("\n"), text, 1).rstrip("` \r\n")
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
            soup = BeautifulSoup(_BLOCK.sub("\n\\g<0>", markup), "html.parser")
    except ParserRejectedMarkup:
        return markup
    return "\n".join(filter(None, map(str.strip, soup.get_text().splitlines())))
