"""JSON, as other tools write it and as people paste it."""

import json
import re
from typing import Any

from farlane.errors import Refusal

# JSON that was pasted from a chat or a forum may have a fence or a comment before it.
_WRAPPING = re.compile(r"(?:\s*+(?:```|//|#).*+)*+")
_JSON_OPENING = re.compile(_WRAPPING.pattern + r'\s*+(?:\[\s*+)?\{\s*+(?:"|\}|$)')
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
