"""What every section of the rulebook has in common."""

from msgspec import Meta, Struct

from farlane.dice.tables import Standing


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Fields have no defaults here: the values are in the standard pack."""


def rule(title: str, standing: Standing, low: int | None = None, high: int | None = None) -> Meta:
    """How a rule is shown to users, where it comes from, and the range of a number."""
    return Meta(title=title, ge=low, le=high, extra={"standing": standing})
