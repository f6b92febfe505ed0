"""Take control characters out of users' text, before it is stored, shown or exported."""

import re
from functools import cache

NOT_IN_XML = r"\ufffe\uffff"

# With the halves of surrogate pairs, which cannot be saved as UTF-8.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\ud800-\udfff"


@cache
def _pattern(keep: str, also: str) -> re.Pattern[str]:
    return re.compile(f"[{_CONTROLS}{also}](?<![{keep}])")


def without_controls(text: str, *, keep: str = r"\t\n", also: str = "", put: str = "") -> str:
    """Each is replaced by ``put``. ``keep`` and ``also`` are written as in a regex's ``[...]``."""
    return _pattern(keep, also).sub(put, text)
