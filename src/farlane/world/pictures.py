"""A picture that a user brought: a chart's backdrop, or one for the journal."""

from msgspec import Struct


class Picture(Struct, frozen=True):
    """Its pixels are upright, so ``width`` and ``height`` are as it is shown."""

    media_type: str
    data: bytes
    width: int
    height: int
