from farlane.draw.chart import draw_legend
from farlane.draw.window import Overlay
from farlane.world.chart import Faction, Route
from farlane.world.hexes import Spot

PAIR = {(200, 100): "Haven", (200, 300): {"name": "The Hush", "civilised": False}}
JUMP = Route(id=1, a=Spot(200, 100), b=Spot(200, 300))
NETWORK = {"kind": "jump", "size": (600, 400)}


def test_an_uncivilised_point_is_named_in_parentheses(chart_of, drawn):
    assert drawn(chart_of(PAIR, JUMP, **NETWORK)).words("name") == ["Haven", "(The Hush)"]


def test_each_point_can_be_clicked(chart_of, drawn):
    points = drawn(chart_of(PAIR, JUMP, **NETWORK)).of_class("point")
    assert [point.get("data-spot") for point in points] == ["200,100", "200,300"]
    assert all(float(point[0].get("r")) >= 20 for point in points)


def test_a_name_keeps_off_its_jumps(chart_of, drawn):
    haven = drawn(chart_of(PAIR, JUMP, **NETWORK)).of_class("name")[0]
    assert haven.get("text-anchor") != "middle" or float(haven.get("y")) < 100


def test_a_backdrop_is_stretched_over_the_drawing(chart_of, drawn):
    (image,) = drawn(chart_of(PAIR, **NETWORK), href="/p?a=1&b=2").root.iter("image")
    assert image.attrib == {
        "href": "/p?a=1&b=2",
        "width": "600",
        "height": "400",
        "preserveAspectRatio": "none",
    }


def test_a_territory_is_a_named_halo(chart_of, drawn):
    guild = Faction(id=1, name="Guild", colour=3, territory=(JUMP.a, JUMP.b))
    picture = drawn(chart_of(PAIR, JUMP, guild, **NETWORK))
    assert picture.of_class("halo-3")
    assert picture.words("realm") == ["GUILD"]


def test_thousands_of_points_become_an_overview(chart_of, drawn):
    places = {(x * 120, y * 120): "Port" for x in range(1, 60) for y in range(1, 60)}
    picture = drawn(chart_of(places, kind="jump", size=(7200, 7200)), 0.12)
    assert picture.strokes("dots") == 59 * 59
    assert sum(1 for _ in picture.root.iter()) < 50


def test_the_legend_says_nothing_of_hexes(chart_of):
    labels = [item.label for item in draw_legend(chart_of(PAIR, **NETWORK), Overlay())]
    assert "Jump" in labels
    assert not [label for label in labels if "hex" in label or "mishap" in label]
