"""Names for published files, and pictures made small enough to go in them."""

import re
from io import BytesIO

from farlane.file_names import safe_stem
from farlane.formats.export_source import ExportSource
from farlane.wording import folded

_LONGEST_STEM = 48

_WIDEST_BACKDROP = 2800
_MOST_LOSSLESS_BYTES = 600_000


def file_stem(name: str) -> str:
    """Words and hyphens only, which a blog or a forum leaves as they are."""
    words = re.findall(r"[^\W_]+", folded(name))
    return safe_stem("-".join(words)[:_LONGEST_STEM].rstrip("-"))


def reduced(media_type: str, data: bytes, widest: int) -> tuple[str, bytes]:
    """A photograph also loses its metadata, which can say where it was taken."""
    from PIL import Image

    image: Image.Image = Image.open(BytesIO(data))
    kind = media_type.removeprefix("image/")
    moving = kind != "jpeg" and getattr(image, "is_animated", False)
    heavy = kind != "jpeg" and len(data) > _MOST_LOSSLESS_BYTES
    if moving or not (heavy or image.width > widest or image.getexif()):
        return media_type, data
    if heavy and image.convert("RGBA").getchannel("A").getextrema() == (255, 255):
        image, kind = image.convert("RGB"), "jpeg"
    image.thumbnail((widest, image.height))
    saved = BytesIO()
    image.save(saved, kind, quality=86, icc_profile=image.info.get("icc_profile"))
    return f"image/{kind}", saved.getvalue()


def backdrop_of(source: ExportSource) -> tuple[str, bytes] | None:
    key = source.game.chart.backdrop
    found = source.picture(key) if key else None
    return reduced(*found, _WIDEST_BACKDROP) if found else None
