from farlane.campaign.players_view import players_game
from farlane.world.chart import Place, WormholePair
from farlane.world.hexes import neighbours
from farlane.world.sea import SeaHex
from support.campaigns import game_in, records_in
from support.commands import document, farlane, refusal
from support.seas import assert_nothing_dangles


def test_a_house_rule_for_worlds_writes_on_each_feature_that_is_rolled(tmp_path):
    (tmp_path / "pack.toml").write_text(
        '[tables."own.smell"]\nrows = ["Tar"]\n'
        '[triggers.smell]\ntitle = "Smell"\nwhen = "world"\ntable = "own.smell"'
    )
    file = tmp_path / "sea"
    farlane("new", file, "--chart", "aether", "--as-explored", "--rules", tmp_path / "pack.toml")
    farlane("survey", file)
    with game_in(file) as game:
        planets = [place for place in game.records.all(Place) if place.kind == "planet"]
        assert {planet.fields.get("Smell") for planet in planets} == {"Tar"}


def test_the_same_seed_maps_the_same_sea(tmp_path):
    for name in "ab":
        farlane("new", tmp_path / name, "--chart", "aether", "--seed", 9, "--size", "6x6")
    assert records_in(tmp_path / "a") == records_in(tmp_path / "b")


def test_the_dice_fill_in_around_what_the_referee_has_placed(tmp_path):
    file = tmp_path / "sea"
    farlane("new", file, "--chart", "aether", "--blank", "--seed", 2, "--size", "7x7")
    assert document("places", file) == []
    farlane("paint", file, "storm", "0202")
    farlane("paint", file, "current", "0501", "0502", "0602")
    farlane("add", file, "place", "Raven Keep", "at=0206", "kind=starbase", "hidden=yes")
    farlane("add", file, "place", "The Plug", "at=0707", "kind=wormhole")
    farlane("survey", file, "--reveal")
    assert document("show", file, "0202")["waters"]["terrain"] == "Storm"
    assert document("show", file, "0501")["waters"]["current"].endswith("Flows south")
    assert document("show", file, "0206")["fields"]["Ruler"]
    with game_in(file) as game:
        assert_nothing_dangles(game)
        assert not players_game(game).records.named(Place, "Raven Keep")
        assert players_game(game).records.named(Place, "The Plug")


def test_a_ship_on_a_blank_sea_meets_the_terrain_that_is_there(tmp_path):
    file = tmp_path / "sea"
    farlane("new", file, "--chart", "aether", "--blank", "--seed", 2, "--size", "7x7")
    farlane("paint", file, "storm", "0403")
    farlane("add", file, "place", "at=0403", "kind=lair", "hidden=yes")
    farlane("weather", file, "strong", "--from", "S")
    assert document("sail", file, "N", "--auto")["sea"]["rest_due"]


def test_the_players_see_only_the_hexes_that_the_lookout_has(tmp_path):
    file = tmp_path / "sea"
    farlane("new", file, "--chart", "aether", "--as-explored", "--seed", 2)
    farlane("survey", file)
    with game_in(file) as game:
        theirs, here = players_game(game).records, game.position.spot
        assert len(game.records.all(SeaHex)) == 100
        assert {h.spot: h.fog for h in theirs.all(SeaHex)} == {
            here: "visited",
            **dict.fromkeys(neighbours(here), "seen"),
        }
        assert {place.spot for place in theirs.all(Place)} <= {here, *neighbours(here)}
        assert theirs.all(WormholePair) == []


def test_the_players_learn_who_lives_at_a_place_by_going_there(sea):
    farlane("add", sea, "place", "Ostra", "at=0509", "kind=planet")

    def known():
        with game_in(sea) as game:
            (place,) = players_game(game).records.named(Place, "Ostra")
            return set(place.fields), place.notes

    assert known() == ({"Main terrain"}, ())
    farlane("sail", sea, "N")
    assert known() == ({"Main terrain", "People", "Monsters", "Trade"}, ())


def test_shrinking_the_sea_leaves_nothing_dangling(sea):
    farlane("paint", sea, "current", "0514", "0515", "0516", "0517")
    farlane("paint", sea, "current", "0215", "0216")
    farlane("set", sea, "chart", "size=9x15")
    with game_in(sea) as game:
        assert_nothing_dangles(game)


def test_edits_that_make_no_sense_at_sea_are_refused(sea, sector):
    assert "adjacent" in refusal("paint", sea, "current", "0101", "0505")
    assert "planet, starbase" in refusal("add", sea, "place", "Sol", "at=0101", "kind=system")
    assert "only wormholes" in refusal("add", sea, "route", "0101", "0102")
    assert "another kind of chart" in refusal("paint", sector, "dust", "0101")
