import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from farlane.draw import export
from farlane.draw.styles import stylesheet
from farlane.formats.export_source import ExportOptions, ExportSource
from farlane.publish.pdf import map as pdf_map

NAMES = ["<b>", "#x", '"Maw" & Co', "Łódź", "Ζωή", "Їжак", "Երևան", "ბათუმი"]
AWKWARD = {(column, 2): name for column, name in enumerate([*NAMES, "Bell\x07"], 1)}


def render(game, form, remark=lambda _: None, progress=lambda *_: None, backdrop=None, **options):
    source = ExportSource(
        game=game,
        options=ExportOptions(**options),
        picture=lambda key: backdrop,
        progress=progress,
        **dict.fromkeys(("story", "scenes", "after_turn")),
    )
    made = pdf_map.chart_map(source, form)
    for sentence in made.left_out:
        remark(sentence)
    return next(iter(made.files.values()))


def pages_of(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


def test_an_svg_is_self_contained_with_a_title_and_a_legend(chart_of, read):
    picture = read(render(chart_of(AWKWARD), "svg").decode())
    assert {"The Reach", "Nebula", "Bell", *NAMES} <= set(picture.words())
    assert picture.root.find("{http://www.w3.org/2000/svg}style").text


def test_a_pdf_prints_every_european_script_and_keeps_markup_as_text(chart_of):
    (page,) = pages_of(render(chart_of(AWKWARD), "pdf"))
    assert not [name for name in NAMES if name not in page]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_pdf_fits_its_paper(chart_of, paper, size):
    box = PdfReader(BytesIO(render(chart_of({}), "pdf", paper=paper))).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_a_large_pdf_has_an_overview_and_then_labelled_tiles(chart_of, monkeypatch):
    monkeypatch.setattr("farlane.publish.pdf.typesetter.PART_WEIGHT", 20_000)  # to join a few
    places = {(x, y): f"Star{x}x{y}" for x in range(1, 25, 3) for y in range(1, 31, 3)}
    told = []
    game = chart_of(places, size=(24, 30))
    first, *tiles = pages_of(render(game, "pdf", progress=lambda *step: told.append(step)))
    assert "B2" in first
    assert "Sheet A1 · B1 right · A2 below" in tiles[0]
    assert not [name for name in places.values() if name not in "".join(tiles)]
    shares = [done / total for done, total in told]
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_pngs_pixels_are_capped(chart_of, monkeypatch):
    monkeypatch.setattr(export, "MOST_PIXELS", 500_000)
    image = Image.open(BytesIO(render(chart_of({}, size=(300, 300)), "png")))
    assert 400_000 < image.width * image.height <= 500_000


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_a_backdrop_is_printed(chart_of, monkeypatch, kind):
    monkeypatch.setattr(export, "MOST_PIXELS", 100_000)
    Image.new("RGB", (8, 8), "red").save(data := BytesIO(), kind)
    game = chart_of({(50, 50): "Haven"}, kind="jump", size=(600, 400))
    backdrop = f"image/{kind}", data.getvalue()
    image = Image.open(BytesIO(render(game, "png", backdrop=backdrop))).convert("RGB")
    red, green, _ = image.getpixel((image.width // 2, image.height // 2))
    assert red > green + 100
    assert f"data:image/{kind};base64,".encode() in render(game, "svg", backdrop=backdrop)


@pytest.mark.parametrize("size", [(1, 1), (1, 60), (60, 1)])
def test_a_chart_of_any_shape_can_be_printed(chart_of, size):
    assert "Only" in "".join(pages_of(render(chart_of({(1, 1): "Only"}, size=size), "pdf")))


@pytest.mark.parametrize("theme", ["screen", "paper"])
def test_every_rule_is_scoped_to_the_chart(theme):
    selectors = ",".join(re.findall(r"([^{}]+)\{", stylesheet(theme))).split(",")
    assert all(selector.split()[0] == ".chart" for selector in selectors)


@pytest.mark.parametrize("form", ["pdf", "png"])
def test_a_character_that_no_font_has_is_named(chart_of, form):
    remarks = []
    render(chart_of(AWKWARD), form, remark=remarks.append)
    assert remarks == []
    render(chart_of({(1, 1): "Łódź \U000f0123"}), form, remark=remarks.append)
    assert ["has \U000f0123, so" in remark for remark in remarks] == [True]


@pytest.mark.skipif(not list(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")), reason="no DejaVu")
def test_a_script_that_only_the_computer_has_is_printed_in_its_font(chart_of):
    remarks = []
    (page,) = pages_of(render(chart_of({(1, 1): "ᐃᖃᓗᐃᑦ"}), "pdf", remark=remarks.append))
    assert "ᐃᖃᓗᐃᑦ" in page
    assert remarks == []
