"""The range that a record's type allows a number."""

from functools import cache
from typing import get_type_hints


@cache
def range_of(kind: type, field: str) -> tuple[int, int]:
    meta = get_type_hints(kind, include_extras=True)[field].__metadata__[0]
    return meta.ge, meta.le


def clamped(kind: type, field: str, value: int) -> int:
    low, high = range_of(kind, field)
    return max(low, min(high, value))
