"""Say in a user's words what the libraries that read data have found wrong with it."""

import re
from collections.abc import Mapping

from farlane.wording import count, suggestion

_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a group of keys",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "": "exactly"}
_FAULT = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$\.?(.*)`)?", re.DOTALL)


def in_plain_words(error: Exception, kind: type = object, titles: Mapping[str, str] = {}) -> str:
    """One of msgspec's faults, as a sentence. ``titles`` are what users call the keys."""
    found = _FAULT.fullmatch(str(error))
    assert found
    fault, key = found[1], re.sub(r"\[(\d+)\]", lambda n: f" {int(n[1]) + 1}", found[2] or "")
    key = key.replace("[...]", "")
    subject = titles.get(key) or (f"“{key}”" if key else "It")
    within = f" in “{key}”" if key else ""
    if isinstance(error.__cause__, ValueError):  # raised by our own code, so already in words
        return f"{subject}: {fault.rstrip('.')}." if key else f"{fault.rstrip('.')}."
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", fault):
        near = "" if key else suggestion(unknown[1], getattr(kind, "__struct_fields__", ()))
        return f"There is no key “{unknown[1]}”{within}.{near}"
    return f"{subject} {_what_is_wrong(fault)}."


def _what_is_wrong(fault: str) -> str:
    if missing := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f"lacks the key “{missing[1]}”"
    if option := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", fault):
        return f"cannot be “{option[1]}”"
    if length := re.match(r"Expected `(\w+)` of length ([<>]=|) ?(\d+)", fault):
        if length.group(2, 3) == (">=", "1"):
            return "cannot be empty"
        nouns = ("character", "") if length[1] == "str" else ("entry", "entries")
        return f"must have {_BOUNDS[length[2]]} {count(int(length[3]), *nouns)}"
    if bound := re.fullmatch(r"Expected `\w+` ([<>]=?) (-?[\d.]+)", fault):
        number = f"{int(bound[2]):,}" if "." not in bound[2] else bound[2]
        return f"must be {_BOUNDS[bound[1]]} {number}"
    if (wanted := re.match(r"Expected `(\w+)[^`]*`, got", fault)) and wanted[1] in _TYPES:
        return f"must be {_TYPES[wanted[1]]}"
    return "is not in a form that Farlane can read"
