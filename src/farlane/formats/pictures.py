"""Check that a file is a whole picture of a kind that every browser shows."""

import struct
import warnings
from io import BytesIO
from typing import TYPE_CHECKING

from farlane.errors import Refusal
from farlane.user_files import check_length
from farlane.world.records import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 64_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_ORIENTATION = 0x0112
_TURNED = range(2, 9)


def read_picture(data: bytes, name: str) -> Picture:
    from PIL import Image, UnidentifiedImageError

    check_length(len(data), name)
    try:
        # Pillow warns of odd metadata and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            picture = _upright(_whole(data), data)
    except Image.DecompressionBombError:
        raise Refusal(
            f"{name} has more than {MOST_PIXELS // 10**6} million pixels, the most allowed. "
            "Save it at a smaller size."
        ) from None
    except UnidentifiedImageError:
        raise Refusal(
            f"{name} is not a PNG, JPEG, GIF or WebP picture, or is damaged. "
            "Save it as one of those."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise Refusal(f"{name} is cut off or damaged. Save or download it again.") from None
    check_length(len(picture.data), f"{name}, once turned upright,")
    return picture


def _whole(data: bytes) -> "Image":
    from PIL import Image

    image = Image.open(BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    # Loading reads only an animation's first frame, so look for the GIF's end mark.
    if image.format == "GIF" and not data.rstrip(b"\0\r\n").endswith(b";"):
        raise EOFError
    image.verify()
    image = Image.open(BytesIO(data), formats=_FORMATS)  # verifying uses a picture up
    image.load()
    return image


def _upright(image: "Image", data: bytes) -> Picture:
    from PIL import ImageOps

    # Phones write JPEGs with a second frame, which Pillow calls MPO.
    kind = "JPEG" if image.format == "MPO" else str(image.format)
    if image.getexif().get(_ORIENTATION) in _TURNED:
        image, saved = ImageOps.exif_transpose(image), BytesIO()
        image.save(saved, kind, quality=92, icc_profile=image.info.get("icc_profile"))
        data = saved.getvalue()
    return Picture(f"image/{kind.lower()}", data, image.width, image.height)
