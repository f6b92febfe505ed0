"""A row's plain words, from the Markdown or HTML that another tool keeps them in."""

import html
import re
import warnings

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.text import quoted, tidy, without_bbcode

_MARKDOWN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])|`dice: ?(?P<dice>[^`]{1,200})`|(?P<entity>&#?\w{2,8};)"
    r"|\[\[(?:[^\[\]|]{1,300}\|)?(?P<page>[^\[\]]{1,300})\]\]"
    r"|\[(?P<link>[^\[\]]{1,300})\]\([^()\s]{1,500}\)|(?P<gap><br ?/?>)|\*\*|__"
)
_TABLE_ROLL = re.compile(r"\[\[ ?[0-9]{0,3}t\[([^\[\]]{1,200})\] ?\]\]")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} )?([^\[\]#]{1,200})(?:\[[^\[\]]{0,50}\])?(?:#[^\[\]]{0,200})?\]\]"
    r"(?:\{[^{}]{0,200}\})?"
)
_LINK = re.compile(r"[@&]\w{1,30}\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")
_LEADER = re.compile(r"(?<=[0-9+]) ?(?:\. ?){4,}+")
_BLOCK = re.compile(r"</?(?:p|br|div|li|tr|td|th|h[1-6])\b", re.IGNORECASE)


def plain_markdown(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        kind = found.lastgroup
        if kind and kind != "gap":
            words = html.unescape(found[kind])
            return plain_markdown(words) if kind == "dice" else words
        return " " if kind else ""

    return _MARKDOWN.sub(plain, text)


def without_decoration(text: str) -> str:
    """A forum's BBCode, and the dots that lead from a roll to its result."""
    return _LEADER.sub(" ", without_bbcode(text))


def plain_html(written: str) -> str:
    """Foundry's and Roll20's rolls become plain dice, and their links keep only their names."""
    check_row_length(len(written))
    words = _TABLE_ROLL.sub(r"(\1)", _without_tags(written))
    words = _INLINE_ROLL.sub(lambda found: found[1].strip(), words)
    return without_braces(tidy(_LINK.sub(lambda found: found[2] or found[1], words)))


def without_braces(text: str) -> str:
    """Farlane would take what is in braces for a roll of its own."""
    return text.replace("{", "(").replace("}", ")")


def check_row_length(characters: int) -> None:
    if characters > limits.TEXT_CHARACTERS:
        raise Refusal(f"A row may have {limits.TEXT_CHARACTERS:,} characters at most.")


def _without_tags(markup: str) -> str:
    if "<" not in markup:
        return html.unescape(markup)
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    try:
        # It warns of text that looks like a file name or an address.
        with warnings.catch_warnings(action="ignore"):
            return BeautifulSoup(_BLOCK.sub(r" \g<0>", markup), "html.parser").get_text()
    except ParserRejectedMarkup:
        raise Refusal(
            f"The HTML of the row {quoted(markup)} is damaged. Mend it, and export it again."
        ) from None
