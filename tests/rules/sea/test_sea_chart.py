from xml.etree import ElementTree

import pytest

from farlane.campaign.players_view import players_game
from farlane.draw.chart import draw_legend, draw_window
from farlane.draw.export import ChartExport
from farlane.draw.geometry import bounds, square
from farlane.draw.sea import icons
from farlane.draw.window import Overlay, Window
from farlane.world.hexes import Spot
from farlane.world.sea import Sailing
from support.campaigns import game_in
from support.commands import farlane


@pytest.fixture
def busy(sea):
    for terrain, label in (
        ("nebula", "0202"),
        ("asteroids", "0302"),
        ("dust", "0402"),
        ("storm", "0502"),
    ):
        farlane("paint", sea, terrain, label)
    farlane("paint", sea, "current", "0704", "0705")
    farlane("paint", sea, "unknown", "0920")
    farlane("add", sea, "place", "Salt & <Pepper>", "at=0515", "kind=planet")
    farlane("add", sea, "place", "Raven Keep", "at=0107", "kind=starbase", "hidden=yes")
    for name, label in (("In", "0101"), ("Out", "0909")):
        farlane("add", sea, "place", name, f"at={label}", "kind=wormhole")
    farlane("add", sea, "route", "In", "Out")
    farlane("sail", sea, "N")
    with game_in(sea) as game:
        yield game


def drawn(game, scale=1, **overlay):
    root = ElementTree.fromstring(draw_window(game, bounds(game.chart), scale, Overlay(**overlay)))
    classes = {word for each in root.iter() for word in each.get("class", "").split()}
    return classes, " ".join(root.itertext())


def test_the_chart_shows_all_that_a_pilot_needs(busy):
    classes, words = drawn(busy, path=(Spot(5, 9), Spot(5, 8)))
    terrains = {f"cut-{terrain}" for terrain in ("nebula", "asteroids", "dust", "storm")}
    assert classes >= {
        *terrains,
        "stream",
        "link",
        "planetary",
        "wind",
        "track",
        "hachure",
        "sounding",
        "plan",
    }
    assert "<Pepper>" in words and "Fresh, from the south" in words


def test_a_hidden_feature_is_ringed_for_the_referee_and_absent_for_the_players(busy):
    classes, words = drawn(busy)
    assert "unfound" in classes and "Raven" in words
    classes, words = drawn(players_game(busy), players=True)
    assert "unfound" not in classes and "Raven" not in words


def test_a_distant_view_leaves_out_the_engraving(busy):
    classes, _ = drawn(busy, scale=0.05)
    assert "run-nebula" in classes and "cut" not in classes


def test_the_legend_names_the_seas_own_signs(busy):
    labels = [item.label for item in draw_legend(busy, Overlay())]
    assert {"Nebula: half rate", "Current", "Edge of planetary space", "Its track"} <= set(labels)


def test_it_prints(busy):
    assert ChartExport(busy).png().startswith(b"\x89PNG")


@pytest.mark.parametrize("scale", [0.6, 2])
@pytest.mark.parametrize("under_way", [False, True])
def test_the_ship_covers_no_name(sea, monkeypatch, scale, under_way):
    for name, label in (("Harbourmouth", "0510"), ("Gannet Spire", "0609"), ("Widow Keep", "0409")):
        farlane("add", sea, "place", name, f"at={label}", "kind=planet")
    ships, names = [], []
    monkeypatch.setattr(icons, "sailing_ship", lambda _, at, size: ships.append(square(at, size)))
    caption = Window.caption
    monkeypatch.setattr(Window, "caption", lambda *a: (names.append(a[2]), caption(*a)))
    with game_in(sea) as game:
        if under_way:
            game.change(game.the(Sailing), towards=Spot(5, 11), progress="1/2")
        drawn(game, scale)
    covered = [ships[0].shared_with(name) for name in names]
    assert len(names) >= 3 and not any(each.width * each.height for each in covered)
