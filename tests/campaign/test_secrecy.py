"""Nothing secret leaves for the players."""

from io import BytesIO

import msgspec
import pytest
from msgspec import Struct, structs
from PIL import Image

from farlane.campaign.actions import journal
from farlane.campaign.fields import fields_of
from farlane.campaign.file import open_campaign
from farlane.campaign.journal import JournalEntry
from farlane.campaign.players_view import players_game
from farlane.campaign.record_kinds import ALL_KINDS
from farlane.formats.pictures import read_picture
from farlane.publish.exports import FORMATS, MAPS
from farlane.world.chart import Place
from farlane.world.records import CLASSINGS, Note
from farlane.world.systems import PirateBase, Pirates, System
from support import campaigns
from support.audiences import exported, players_pages
from support.campaigns import game_in
from support.commands import document, farlane, refusal
from support.pages import Pages

MARK = "Xyzzy"
SEED = "424242424242"
OPEN = "Plugh"
NEVER_SHOWN = {kind for kind in ALL_KINDS.values() if kind.DECLARED.referee_only}


def structs_in(info, found):
    """Every kind of struct that the open fields of a type can hold."""
    if isinstance(info, msgspec.inspect.StructType):
        if info.cls not in found and info.cls not in NEVER_SHOWN:
            found.add(info.cls)
            secret = CLASSINGS[info.cls].secret if info.cls in CLASSINGS else ()
            for field in (field for field in info.fields if field.name not in secret):
                structs_in(field.type, found)
        return found
    inner = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
    for each in filter(
        None, (*inner, *getattr(info, "types", ()), *getattr(info, "item_types", ()))
    ):
        structs_in(each, found)
    return found


def test_every_field_of_every_record_is_classed_as_open_or_as_secret():
    found = set()
    for kind in (*ALL_KINDS.values(), JournalEntry):
        structs_in(msgspec.inspect.type_info(kind), found)
    assert len(found) > 30
    for kind in found:
        assert kind in CLASSINGS, f"{kind.__name__} needs @classed, from world/records.py"
        classing = CLASSINGS[kind]
        assert sorted([*classing.open, *classing.secret]) == sorted(kind.__struct_fields__), kind


def marked(value):
    """With the marker in every secret text, a secret note and a withheld custom field."""
    if type(value) is tuple:
        return tuple(map(marked, value))
    if not isinstance(value, Struct):
        return value
    classing = CLASSINGS[type(value)]
    changes = {name: marked(getattr(value, name)) for name in classing.open}
    choices = {name for name, field in fields_of(type(value)).items() if field.choices}
    for name in classing.secret - choices:
        off = False if name == "own_columns" else "off"
        if isinstance(secret := getattr(value, name), str | dict):
            changes[name] = MARK if isinstance(secret, str) else {MARK: off}
    if "notes" in changes:
        changes["notes"] += (Note(MARK, secret=True),)
    if "withheld" in classing.secret:
        changes |= {"fields": {MARK: MARK}, "withheld": (*value.withheld, f"field.{MARK}")}
    return structs.replace(value, **changes)


def plant(file):
    """A played campaign, stopped in a fight, with a marker wherever a secret can be."""
    here = document("status", file)["place"]
    first, second, third = [p["name"] for p in document("places", file) if p["name"] != here][:3]
    farlane("set", file, "step", "travel", "mode=off")
    farlane("turn", file, "--auto")
    farlane("note", file, here, OPEN)
    farlane("set", file, "place", first, f"name={MARK}", "hidden=yes")
    farlane("set", file, "place", second, f"name={MARK} Deep", "unexplored=yes")
    farlane("set", file, "place", third, f"description={MARK}", "withhold.description=yes")
    farlane("note", file, third, f"They trade with {MARK}.")
    for kind in ("item", "rival", "person", "thread", "rumour", "news", "countdown", "faction"):
        farlane("add", file, kind, f"{MARK}{kind}", "hidden=yes")
    farlane("add", file, "border", f"{MARK}faction", here)
    farlane("add", file, "person", f"{MARK}stranger", f"at={here}", "unmet=yes")
    farlane("add", file, "person", "Open", f"want={MARK}", f"hold={MARK}", "withhold.want=yes")
    farlane("add", file, "thread", "Open", f"destination={MARK}", f"patron={MARK}person")
    farlane("add", file, "thread", "Plain", f"about={MARK}s", "withhold.about=yes")
    farlane("add", file, "thread", f"{MARK}parcel", f"destination={here}", "reward=1", "hidden=yes")
    farlane("add", file, "member", "Ada", f"background={MARK}s", f"motivation={MARK}s")
    farlane("set", file, "member", "Ada", "withhold.background=yes", "withhold.motivation=yes")
    farlane("add", file, "step", f"{MARK}s")
    (file.parent / "table.txt").write_text(f"{MARK}s\n1-6 {MARK}s")
    farlane("rules", file, "table", file.parent / "table.txt", "--as", "own.surprise")
    farlane("rules", file, "effects", "own.surprise", 1, "credits 2", "days 1d6")
    farlane("rules", file, "when", "turn", "own.surprise", "--secret", "--ask")
    farlane("turn", file, "--auto")
    farlane("roll", "own.surprise", "--into", file, "--secret")
    farlane("note", file, here, f"{MARK}s, and then deleted")
    farlane("remove", file, "place", here, "--note", len(document("show", file, here)["notes"]))
    farlane("fight", file, "--enemy", 25)
    with open_campaign(file) as campaign, campaign.acting() as act:
        picture = BytesIO()
        Image.new("RGB", (9, 9)).save(picture, "PNG")
        journal.write(
            act, f"{MARK}s", picture=read_picture(picture.getvalue(), "a.png"), secret=True
        )
        records = act.game.records
        for system in records.all(System):
            base = PirateBase(orbit=1, site=MARK, name=f"{MARK}s", description=f"{MARK}s")
            act.game.change(system, pirates=Pirates(present=True, bases=(base,)))
        for kind in set(ALL_KINDS.values()) - NEVER_SHOWN:
            for record in records.all(kind):
                records.put(marked(record))


@pytest.fixture(
    scope="module", params=[("void", "4x4"), ("jump", "8"), ("aether", "6x6")], ids=lambda p: p[0]
)
def planted(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("planted") / "planted.farlane"
    farlane("new", file, "--chart", request.param[0], "--size", request.param[1], "--seed", SEED)
    plant(file)
    return file


def assert_clean(text, where):
    assert MARK.lower() not in text.lower() and SEED not in text, (
        where,
        text[text.lower().find("xyzzy") - 150 :][:300],
    )


def test_no_players_page_has_a_marker(planted):
    pages = list(players_pages(planted))
    assert any(OPEN in page.text for page in pages)
    for page in pages:
        assert page.status_code in (200, 422), page.url
        assert_clean(page.text, page.url)


def test_a_secret_picture_cannot_be_fetched_by_the_players(planted):
    with open_campaign(planted) as campaign:
        (key,) = campaign.db.execute("SELECT key FROM pictures").fetchone()
    pages = Pages(planted)
    assert (
        pages.get(f"picture/{key}").status_code,
        pages.get(f"as-players/picture/{key}").status_code,
    ) == (200, 404)


@pytest.mark.parametrize("name", [*FORMATS, *MAPS])
def test_no_export_for_the_players_has_a_marker(planted, name):
    if name == "traveller" and document("places", planted)[0]["kind"] not in (
        "system",
        "nebula",
        "anomaly",
    ):
        assert "hex" in refusal(
            "export", planted, "--format", name, "-o", planted.with_suffix(".tab")
        )
        return
    assert_clean(exported(planted, name, players=True, layers=("factions", "pirates")), name)


def test_the_referee_does_get_the_markers_except_in_a_report(planted):
    for name in ("book", "markdown", "json"):
        assert MARK in exported(planted, name)
    assert_clean(
        exported(planted, "report") + exported(planted, "report", form="markdown"), "report"
    )


def test_each_fact_that_can_be_withheld_is_one_that_is_otherwise_open():
    for kind in set(ALL_KINDS.values()) - NEVER_SHOWN:
        assert set(kind.DECLARED.withholdable) - {"system"} <= CLASSINGS[kind].open


def known(file):
    with game_in(file) as game:
        view = players_game(game)
        return {
            place.name: bool(view.records.get(System, place.id))
            for place in view.records.all(Place)
        }


def test_travel_reveals_what_the_crew_would_learn_and_not_what_is_hidden(tmp_path):
    file = campaigns.sector(tmp_path, "--as-explored")
    farlane("hide", file, "place", "Dogwood")
    assert known(file) == {"Alder": True, "Birch": False, "Cedar": False}
    farlane("travel", file, "Cedar")
    assert known(file) == {"Alder": True, "Birch": True, "Cedar": True}
    farlane("reveal", file, "place", "Far")
    farlane("move", file, "Dogwood")
    assert known(file) == {
        "Alder": True,
        "Birch": True,
        "Cedar": True,
        "Dogwood": True,
        "Elm": False,
        "Far": False,
    }


def test_players_cannot_plan_through_a_place_that_is_hidden(sector):
    farlane("hide", sector, "place", "Dogwood")
    assert "There is no route from Alder to Elm" in Pages(sector).get("as-players/", at="1,8").text


def test_a_description_does_not_name_a_place_that_is_still_unexplored(tmp_path):
    file = campaigns.sector(tmp_path, "--as-explored")
    farlane("set", file, "place", "Alder", "description=It trades with Birch. It fears Elm.")

    def as_players_read_it():
        with game_in(file) as game:
            return players_game(game).records.named(Place, "Alder")[0].description

    assert as_players_read_it() == "It trades with Birch."
    farlane("reveal", file, "place", "Elm")
    assert as_players_read_it() == "It trades with Birch. It fears Elm."


def assert_the_players_copy_is_clean(file):
    assert_clean(exported(file, "json", players=True), "json")


@pytest.mark.parametrize("answer", [["--skip"], ["--choose", "yes"], ["--auto"]], ids=" ".join)
def test_no_answer_to_a_secret_rule_names_it(network, tmp_path, answer):
    (tmp_path / "table.txt").write_text(f"{MARK}\n1-6 Nothing much")
    farlane("rules", network, "table", tmp_path / "table.txt", "--as", "own.surprise")
    farlane("rules", network, "effects", "own.surprise", 1, "credits 2")
    farlane("rules", network, "when", "turn", "own.surprise", "--secret", "--ask")
    assert MARK in document("turn", network)["waiting"]["label"]
    farlane("play", network, *answer)
    assert_the_players_copy_is_clean(network)


def test_an_edit_that_moves_play_on_does_not_tell_a_withheld_fact(sector, tmp_path):
    (tmp_path / "crew.txt").write_text("Ada\nCombat: +1\n")
    farlane("add", sector, "crew", "--from", tmp_path / "crew.txt", "--replace")
    farlane("add", sector, "member", "Spy", "leader=yes")
    sheet = ("dead=yes", f"background={MARK}", "withhold.background=yes")
    assert document("set", sector, "member", "Spy", *sheet)["entries"][0]["kind"] == "play"
    assert_the_players_copy_is_clean(sector)


def test_the_name_of_a_custom_field_does_not_give_a_hidden_place_away(sector):
    farlane("set", sector, "place", "Elm", f"name={MARK}", "hidden=yes")
    farlane("set", sector, "place", "Alder", f"field.Toll to {MARK}=3")
    assert_the_players_copy_is_clean(sector)


def test_a_place_whose_stars_and_worlds_are_withheld_shows_no_stars(sector):
    def stars():
        with game_in(sector) as game:
            return players_game(game).find_place("Alder").stars

    assert stars()
    farlane("hide", sector, "place", "Alder", "--fact", "system")
    assert stars() == ()
    assert Pages(sector).get("as-players/window", view="0 0 900 900 1").is_success
