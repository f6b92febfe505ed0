import contextlib
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from farlane.errors import Refusal
from farlane.formats.pictures import read_picture

KINDS = ["PNG", "JPEG", "GIF", "WEBP"]


def saved(kind, image=None, **options):
    """Dark at the top and light at the bottom, unless another image is given."""
    file = BytesIO()
    (image or Image.linear_gradient("L").resize((60, 40))).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_told_by_its_content_and_kept_as_it_is(kind):
    picture = read_picture(saved(kind), "map.txt")
    assert (picture.media_type, picture.width, picture.height) == (f"image/{kind.lower()}", 60, 40)
    assert picture.data == saved(kind)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_taken_sideways_is_turned_upright(kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown a quarter turn clockwise
    picture = read_picture(saved(kind, exif=exif), "photo")
    image = Image.open(BytesIO(picture.data))
    assert image.size == (picture.width, picture.height) == (40, 60)
    assert 0x0112 not in image.getexif()
    assert image.convert("L").getpixel((2, 30)) > 200


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_off_picture_is_refused(kind):
    with pytest.raises(Refusal, match="damaged"):
        read_picture(saved(kind)[:-20], "map")


def test_other_files_and_huge_pictures_are_refused():
    for data, cause in [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (saved("BMP"), "not a PNG"),
        (saved("PNG") + bytes(21 * 2**20), "20 MB"),
        (saved("PNG", Image.new("1", (10_000, 10_000))), "million pixels"),
    ]:
        with pytest.raises(Refusal, match=cause):
            read_picture(data, "map.png")


@given(st.sampled_from(KINDS), st.integers(0, 200), st.binary(min_size=1, max_size=4))
def test_a_damaged_picture_gives_a_picture_or_a_refusal(kind, at, scrap):
    data = saved(kind)
    with contextlib.suppress(Refusal):
        assert read_picture(data[:at] + scrap + data[at + len(scrap) :], "map").width
