"""Pasted or loaded text, as numbered lines or as JSON, and how messages quote it."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from farlane.control_characters import without_controls
from farlane.errors import Refusal
from farlane.wording import short_listing

MOST_LINES = 200_000
LONGEST_LINE = 60_000

_BREAK = re.compile(r"\r{0,2}\n|\r")
# Colour codes, code fences and invisible marks, which copying and pasting leaves behind.
_CODES = re.compile(r"\x1b\[[0-9;]{0,20}m|```[a-z]*")
_INVISIBLE = r"\u200b\u2060\ufeff"
_ODD_SPACE = re.compile(r"[\xa0\u2007\u202f]")
_BULLET = re.compile(r"^(?:[-*+–—] |[•·◦▪]|[0-9]{1,5}[.)] ) *")
# A picture or a tag, unless it is the name of a Markdown link, as in [[b]] or [b](b.md).
_BBCODE = re.compile(
    r"\[img[^][]{0,40}\][^][]{0,500}\[/img\]"
    r"|\[/?(?:[biu]|h[1-6]|size|color|font|center|quote|spoiler|code|url|list|li|[ou]l)"
    r"(?:=[^][]{0,500})?\](?!\]|\([^()\s]{0,500}[/.][^()\s]{1,500}\))",
    re.IGNORECASE,
)

# JSON that was pasted from a chat or a forum may have a fence or a comment before it.
_WRAPPING = re.compile(r"(?:\s*+(?:```|//|#).*+)*+")
_JSON_OPENING = re.compile(_WRAPPING.pattern + r'\s*+(?:\[\s*+)?\{\s*+(?:"|\}|$)')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class TextLine(NamedTuple):
    number: int
    text: str

    @property
    def skipped(self) -> bool:
        """Blank, or a comment."""
        return self.text.lstrip()[:1] in ("", "#")


def lines_of(text: str) -> list[TextLine]:
    """The last line is empty if the text ends with a line break."""
    plain = without_controls(_CODES.sub("", text), keep=r"\t\n\r", also=_INVISIBLE)
    texts = _BREAK.split(_ODD_SPACE.sub(" ", plain), MOST_LINES)
    if any(texts[MOST_LINES:]):  # the last line's own break starts no other
        raise Refusal(f"It has more than {MOST_LINES:,} lines, the most allowed.")
    lines = [TextLine(number, line) for number, line in enumerate(texts, 1)]
    if long := next((line for line in lines if len(line.text) > LONGEST_LINE), None):
        raise Refusal(
            f"Line {long.number} is longer than {LONGEST_LINE:,} characters, so this is not "
            "a list with one thing on each line."
        )
    return lines


def tidy(text: str) -> str:
    return " ".join(text.split())


def unbulleted(text: str) -> str:
    """Without the dash, dot or number that makes it an item of a list."""
    return _BULLET.sub("", text)


def without_bbcode(text: str) -> str:
    """A forum's list item becomes a bullet."""
    return _BBCODE.sub("", text.replace("[*]", "- "))


def quoted(text: str) -> str:
    text = tidy(text)
    return f"“{text}”" if len(text) <= 50 else f"“{text[:49]}…”"


def line_numbers(numbers: Sequence[int]) -> str:
    """``line 4``, or ``lines 1–3 and 9``."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spans = [str(low) if low == high else f"{low}–{high}" for low, high in runs]
    return f"{'line' if len(numbers) == 1 else 'lines'} {short_listing(spans)}"


def abridged(faults: Sequence[str], most: int = 20) -> list[str]:
    more = len(faults) - most
    return [*faults[:most], f"There are {more:,} more like these."] if more > 0 else list(faults)


def is_binary(text: str) -> bool:
    """Some programs pad a text file's end with zeros."""
    return "\0" in text.rstrip("\0") or text.startswith(("%PDF", "PK\x03\x04"))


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
