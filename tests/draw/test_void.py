from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest
from PIL import ImageFont

from farlane.draw.chart import draw_legend
from farlane.draw.geometry import View, bounds
from farlane.draw.labels import width_of
from farlane.draw.window import Overlay
from farlane.errors import Refusal
from farlane.world.chart import Faction, Route, WormholePair
from farlane.world.hexes import Spot
from farlane.world.records import Note
from farlane.world.systems import Body, Orbit, PirateBase, Pirates, System

TRIO = {(2, 2): "Ash", (2, 3): "Birch", (3, 3): "Cedar"}


def route(number, a, b, kind=Route, **fields):
    return kind(id=number, a=Spot(*a), b=Spot(*b), **fields)


def crowd(side, share):
    dice = Random(1)
    words = ["Io", "Marrowmere", "New Wexcombe", "WWWW MMMM", "Αλκυόνη", "Llanfairpwllgwyngyll"]
    spots = [(x, y) for x in range(1, side + 1) for y in range(1, side + 1)]
    return {spot: dice.choice(words) for spot in spots if dice.random() < share}


def labels(game, **overlay):
    return [item.label for item in draw_legend(game, Overlay(**overlay))]


def test_close_up_every_hex_is_numbered_and_every_place_named(chart_of, drawn):
    picture = drawn(chart_of(TRIO))
    numbers = {f"{x:02}{y:02}" for x in range(1, 11) for y in range(1, 11)}
    assert numbers <= set(picture.words())
    assert picture.words("name") == ["Ash", "Birch", "Cedar"]
    assert len(picture.of_class("ship")) == 1


def test_on_a_phone_the_names_stay_and_the_numbers_go(chart_of, drawn):
    assert drawn(chart_of(TRIO), 0.47).words() == ["Ash", "Birch", "Cedar"]


def test_adjacent_places_share_a_hash_mark(chart_of, drawn):
    assert drawn(chart_of(TRIO | {(8, 8): "Far"})).strokes("hash") == 3


def test_only_marked_pairs_are_hashed_under_that_rule(chart_of, drawn):
    rules = "[transit]\nonly_marked_routes = true"
    assert drawn(chart_of(TRIO, route(1, (2, 2), (2, 3)), rules=rules)).strokes("hash") == 1


def test_routes_of_each_risk_differ_by_more_than_colour(chart_of, drawn):
    routes = [route(hexes, (hexes, 1), (hexes, 1 + hexes)) for hexes in (2, 3, 4)]
    lines = drawn(chart_of({}, *routes)).of_class("route")
    assert len({line.get("stroke-dasharray") for line in lines}) == 3


def test_a_route_off_the_chart_ends_at_its_edge(chart_of, drawn):
    game = chart_of({(10, 5): "Edge"}, route(1, (10, 5), (12, 5)))
    line, stop = drawn(game).of_class("route")
    assert 800 <= float(line.get("d").split()[2]) < bounds(game.chart).right
    assert "exit" in stop.get("class")


def test_a_route_shows_when_both_its_ends_are_out_of_view(chart_of, drawn):
    game = chart_of({}, route(1, (5, 1), (5, 10)))
    assert drawn(game, view=View(350, 420, 50, 50)).strokes("route") == 1


def test_each_planned_leg_is_styled_by_its_risk(chart_of, drawn):
    game = chart_of(TRIO | {(2, 5): "Dell"}, route(1, (2, 3), (2, 5)))
    path = (Spot(2, 2), Spot(2, 3), Spot(2, 5), Spot(2, 7))
    legs = drawn(game, path=path).of_class("plan")
    assert len({leg.get("stroke-dasharray") for leg in legs}) == 3
    assert [label for label in labels(game, path=path) if "Planned" in label] == [
        "Planned leg: no mishap throw",
        "Planned leg: mishap on 12+",
        "Planned leg: mishap on 6+",
    ]


def test_a_secret_note_leaves_no_mark(chart_of, drawn):
    def marks(secret):
        return drawn(chart_of({(2, 2): {"name": "Ash", "notes": (Note("x", secret),)}}))

    assert marks(False).of_class("note")
    assert not marks(True).of_class("note")


def test_players_never_see_the_pirates_layer(chart_of, drawn):
    pirates = Pirates(present=True, bases=(PirateBase(orbit=1, site="moon", name="Maw"),))
    orbits = (Orbit(number=1, kind="dwarf", body=Body(name="Ash")),)
    game = chart_of(TRIO, System(id=1, spot=Spot(2, 2), stars=(), orbits=orbits, pirates=pirates))
    layers = frozenset({"pirates"})
    assert drawn(game, layers=layers).of_class("pirate-base")
    assert "pirate" not in drawn(game, layers=layers, players=True).svg
    assert "Pirates" not in labels(game, layers=layers, players=True)


def test_the_tech_layer_shows_level_zero_too(chart_of, drawn):
    game = chart_of({(2, 2): {"name": "Ash", "tech_level": 0}, (4, 4): "Unknown"})
    assert drawn(game, layers=frozenset({"tech"})).words("figure") == ["0"]


def test_a_fold_has_four_named_bands(chart_of, drawn):
    game, reach = chart_of({(11, 11): "Hub"}, size=(22, 22), drive="fold"), frozenset({"reach"})
    tags = ["safe", "unsafe 12+", "dangerous 9+", "perilous 6+"]
    assert drawn(game, layers=reach).words("tag") == tags
    assert "Fold of 4–5 hexes: dangerous, mishap on 9+" in labels(game, layers=reach)


def test_the_reach_layer_shows_known_wormhole_pairs(chart_of, drawn):
    game = chart_of(TRIO, route(1, (2, 2), (9, 9), WormholePair), drive="wormhole")
    assert drawn(game, layers=frozenset({"reach"})).strokes("pair") == 1
    assert not drawn(game).strokes("pair")


def test_the_legend_follows_house_rules(chart_of):
    game = chart_of(TRIO, rules="[transit]\nroute_throws = [0, 11, 8]")
    assert "Route of 3 hexes: mishap on 8+" in labels(game)


def test_the_legend_draws_a_wormhole_leg_of_a_mixed_trip_as_the_chart_does(chart_of, drawn, read):
    mouths = {(1, 1): {"name": "A", "wormhole": True}, (9, 9): {"name": "B", "wormhole": True}}
    game = chart_of(mouths, drive="both", rules='[wormhole]\ndice = "1d6"')
    path = Spot(1, 1), Spot(9, 9)
    (key,) = (k for k in draw_legend(game, Overlay(path=path)) if k.label.startswith("Planned"))
    assert drawn(game, path=path).of_class("plan-unsafe")  # one chance in six
    assert read(key.svg).of_class("plan-unsafe")


def test_a_factions_name_stands_inside_its_border(chart_of, drawn):
    held = tuple(Spot(x, y) for x in range(6, 11) for y in range(6, 11))
    (name,) = drawn(chart_of(TRIO, Faction(id=1, name="Guild", territory=held))).of_class("realm")
    assert name.text == "GUILD"
    assert 450 < float(name.get("x")) < 750 and 520 < float(name.get("y")) < 900


@pytest.mark.parametrize("scale", [0.2, 0.35, 0.43, 0.6, 0.73, 2])
def test_names_never_collide(chart_of, drawn, scale):
    font = ImageFont.load_default(100)

    def box(text):
        size = float(text.get("font-size"))
        width = font.getlength(text.text) * size / 100
        back = {"start": 0, "middle": width / 2, "end": width}[text.get("text-anchor")]
        return View(
            float(text.get("x")) - back, float(text.get("y")) - size * 0.72, width, size * 0.9
        )

    guild = Faction(id=1, name="Guild", territory=tuple(Spot(x, 5) for x in range(1, 13)))
    picture = drawn(chart_of(crowd(12, 0.6), guild, size=(12, 12)), scale)
    boxes = list(map(box, picture.of_class("name") + picture.of_class("realm")))
    assert len(boxes) > 3
    assert not [pair for pair in combinations(boxes, 2) if min(View.shared_with(*pair)[2:])]


def test_the_largest_chart_is_few_elements_at_any_zoom(chart_of, drawn):
    game = chart_of(crowd(300, 0.4), size=(300, 300))
    for scale in (0.03, 0.15, 0.25, 0.45, 1):
        picture = drawn(game, scale, View(0, 0, 1000 / scale, 850 / scale))
        assert sum(1 for _ in picture.root.iter()) < 600


def test_a_view_beside_the_chart_is_empty(chart_of, drawn):
    assert not drawn(chart_of(TRIO), view=View(-5000, 9000, 500, 500)).words()


@pytest.mark.parametrize("scale", [0, -1, float("nan"), float("inf")])
def test_an_impossible_zoom_is_refused(chart_of, drawn, scale):
    with pytest.raises(Refusal, match="cannot be drawn"):
        drawn(chart_of(TRIO), scale)


def test_markup_in_a_name_stays_text_and_nothing_is_styled_inline(chart_of, drawn):
    picture = drawn(chart_of({(2, 2): "<b>\x00&"}), selected=Spot(2, 2))
    assert picture.words("name") == ["<b> &"]
    assert "style" not in picture.svg


def test_a_route_bows_round_a_place_that_it_does_not_serve(chart_of, drawn):
    def furthest_aside(places):
        (line,) = drawn(chart_of(places, route(1, (2, 2), (2, 4)))).of_class("route")
        return max(abs(float(x) - 150) for x in line.get("d")[1:].split()[::2])

    ends = {(2, 2): "Ash", (2, 4): "Cedar"}
    assert furthest_aside(ends) == 0
    assert furthest_aside(ends | {(2, 3): "Birch"}) > 25


@pytest.mark.parametrize("scale", [0.45, 0.55, 0.7, 1.0])
def test_a_best_runs_label_keeps_clear_of_names(chart_of, drawn, monkeypatch, scale):
    game = chart_of(
        {
            (3, 5): "Haven",
            (3, 4): "Brine",
            (3, 3): "Long Acre Landing",
            (4, 3): "Far Cedar Crossing",
        }
    )
    end = game.place_at(Spot(3, 4))
    run = SimpleNamespace(place=end, way=SimpleNamespace(path=()), profit_a_day=127)
    monkeypatch.setattr("farlane.planner.runs.best_runs", lambda game: [run])
    picture = drawn(game, scale=scale, layers=frozenset({"runs"}))

    def edges(node):
        x, y, size = (float(node.get(key)) for key in ("x", "y", "font-size"))
        half = width_of(node.text, size) / 2
        return x - half, x + half, y - size * 0.7, y

    left, right, top, bottom = edges(*picture.of_class("price"))
    names = [edges(node) for node in picture.of_class("name")]
    assert len(names) >= 3
    assert not any(a < right and left < b and c < bottom and top < d for a, b, c, d in names)
