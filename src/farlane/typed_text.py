"""The limit on the length of what a user types."""

from farlane import limits
from farlane.errors import Refusal


def check_characters(text: str, what: str, most: int = limits.TEXT_CHARACTERS) -> None:
    """A browser sends each line break as two characters, and it counts as one."""
    if (length := len(text) - text.count("\r\n")) > most:
        raise Refusal(f"{what} may have {most:,} characters, not {length:,}.")
