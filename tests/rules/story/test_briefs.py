import json
import re
from collections import Counter
from types import SimpleNamespace

import pytest

import farlane
from farlane.campaign.file import open_campaign
from farlane.dice.seeded import SeededSource
from farlane.publish.brief_sheets import Briefs
from farlane.rulebook.standard_pack import standard
from farlane.world.chart import Place
from farlane.worldgen.local_worlds import LocalWorlds
from farlane.worldgen.people import roll_stranger
from farlane.worldgen.place_tags import goods_of, place_tags

ICE = "A city hangs from the underside of an ice shelf, lit green by the sea below."
WORLDS = """\
Hex\tName\tUWP\tRemarks
0101\tRock\tC200116-A\t
0102\tGarden\tA867954-C\t
0103\tEmpty\tX100000-0\t
0104\tWatch\tE310000-9\t
"""


def sheets(campaign):
    with open_campaign(campaign.path) as file, file.reading() as game:
        return list(filter(None, map(Briefs(game).of, game.records.all(Place))))


def words(sheet):
    return " ".join([sheet.pitch, *(text for _, text in sheet.rows())])


def for_players(campaign, folder):
    campaign.export(folder / "open.json", format="json", players=True)
    campaign.export(folder / "vault", format="markdown", players=True)
    files = [folder / "open.json", *(folder / "vault").rglob("*.md")]
    return " ".join(file.read_text("utf-8") for file in files)


@pytest.fixture
def imported(tmp_path):
    (tmp_path / "worlds.tab").write_text(WORLDS)
    return farlane.new(tmp_path / "a.farlane", from_=tmp_path / "worlds.tab", start="Rock", seed=1)


@pytest.fixture
def lanes(tmp_path):
    (tmp_path / "lanes.txt").write_text("Home - Shelf\n")
    campaign = farlane.new(
        tmp_path / "a.farlane", from_=tmp_path / "lanes.txt", start="Home", seed=1
    )
    campaign.set("place", "Shelf", description=ICE)
    return campaign


@pytest.mark.parametrize("chart", ["void", "jump", "aether"])
def test_every_brief_is_whole_and_neighbours_differ(tmp_path, chart):
    campaign = farlane.new(tmp_path / "a.farlane", chart=chart, seed=3)
    before = campaign.path.read_bytes()
    found = sheets(campaign)
    assert found
    for sheet in found:
        assert all((sheet.pitch, sheet.landing, sheet.trouble, sheet.custom, sheet.secret))
        assert [len(each) for each in (sheet.people, sheet.sites, sheet.clues, sheet.clock)] == [
            3
        ] * 4
        assert all(person.want and person.hold for person in sheet.people)
        assert not re.search(r"[{}]", words(sheet))
    assert max(Counter(sheet.pitch for sheet in found).values()) <= 3
    assert campaign.path.read_bytes() == before


def test_every_slot_in_a_frame_is_filled_by_each_of_its_stakes():
    shared = {"ally", "opponent", "wild", "place", "trade", "seat", "outside", "when", "need"}
    tables = standard().tables
    for name in (row.result for row in tables["brief.frame"].rows):
        rows = tables[name].rows
        rest = [row for row in rows if row.facts["part"] != "stake"]
        for stake in (row for row in rows if row.facts["part"] == "stake"):
            texts = [stake.result, *({**rest[0].facts, **stake.facts}.values())]
            texts += [text for row in rest[1:] for text in (row.result, row.facts["clues"])]
            texts += [] if "trouble" in stake.facts else [rest[0].result]
            slots = set(re.findall(r"\{(\w+)\}", str(texts).lower()))
            quoted = {slot for slot in slots if slot.startswith("their_")}
            assert slots - quoted <= shared | set(stake.facts), name
            assert all(f"trouble.{slot.rpartition('_')[2]}" in tables for slot in quoted)


def test_a_brief_is_the_same_after_other_play_and_once_it_is_kept(imported):
    first = imported.brief("Garden")
    imported.earn(5, "Salvage")
    imported.set("place", "Rock", name="Pebble")
    assert imported.brief("Garden") == first
    imported.move("Garden")
    kept = imported.brief("Garden")
    assert (kept.kept, words(kept)) == (True, words(first))


def test_it_agrees_with_an_imported_world(imported):
    facts = imported.brief("Rock").facts
    assert (facts["air"], facts["people"][:6], facts["port"]) == ("None", "Dozens", "Working port")
    for _ in range(8):
        imported.brief("Rock", reroll=True)
        assert not re.search(r"\b(rain|wind|forest|grass)\b", imported.brief("Rock").landing)
    assert imported.brief("Watch").people
    with pytest.raises(farlane.Refusal, match="No one lives at Empty"):
        imported.brief("Empty")


def test_a_point_is_given_a_world_that_suits_its_description(lanes):
    assert lanes.brief("Shelf").facts["climate"] == "Frozen"
    lanes.brief("Shelf", ruler="The eel queen", air="Breathable")
    assert lanes.brief("Shelf").facts["ruler"] == "The eel queen"
    with open_campaign(lanes.path) as file, file.reading() as game:
        shelf = game.find_place("Shelf")
        assert {"frozen", "breathable", "settled"} <= place_tags(game, shelf)
        assert goods_of(game, shelf) != "dry goods"


def test_what_the_user_typed_on_the_world_wins(imported):
    orbit = next(t.value for t in imported.system("Garden") if t.key == "main_orbit")
    where = {"orbit": int(re.match(r"\d+", orbit)[0])}
    imported.system("Garden", **where, people=True, trouble="The moon is late", custom="All hop")
    imported.system("Garden", **where, secret="The mayor is a crab")
    sheet = imported.brief("Garden")
    assert sheet.trouble.startswith("The moon is late.")
    assert sheet.custom.startswith("All hop.")
    assert sheet.secret.startswith("The mayor is a crab.")


def test_a_line_is_edited_and_the_whole_rerolled_with_undo(imported):
    first = imported.brief("Garden")
    imported.brief("Garden", **{"clue_2": "A wet glove", "ally.name": "Ada Voss"})
    edited = imported.brief("Garden")
    assert edited.clues[1] == "A wet glove"
    assert edited.trouble == first.trouble.replace(first.people[0].name, "Ada Voss")
    imported.brief("Garden", reroll=True)
    assert imported.brief("Garden").pitch != first.pitch
    imported.undo()
    assert imported.brief("Garden") == edited
    imported.undo()
    assert imported.brief("Garden") == first
    with pytest.raises(farlane.Refusal, match="no line called “pich”"):
        imported.brief("Garden", pich="x")


def test_a_brief_knows_what_a_faction_is_up_to(imported):
    imported.add("faction", "Red Hand", aim="Seize the docks", target="Garden")
    assert "Seize the docks" in imported.brief("Garden").factions[0]
    assert not imported.brief("Rock").factions


def test_taking_the_trouble_on_begins_a_thread_once(imported):
    ally = imported.brief("Garden").people[0].name
    imported.brief("Garden", take_on=True)
    (thread,) = [thread for thread in imported.threads() if thread.patron == ally]
    assert imported.brief("Garden").job in thread.about
    with pytest.raises(farlane.Refusal, match="has been taken on"):
        imported.brief("Garden", take_on=True)


@pytest.mark.parametrize("how", ["hide", "remove"])
def test_the_referee_alone_is_told_who_takes_over_a_part(imported, how):
    people = [person.name for person in imported.brief("Garden").people]
    imported.move("Rock")
    imported.brief("Garden", take_on=True)
    (thread,) = [thread for thread in imported.threads() if thread.patron == people[0]]
    for name in people:
        getattr(imported, how)("person", name)
    imported.move(thread.destination)
    imported.play(auto=True)
    lines = [line for entry in imported.log() for line in entry.lines]
    told = [line for line in lines if "takes over from" in line.text]
    assert told and all(line.secret for line in told)


def test_the_players_get_the_first_landing_and_nothing_else(lanes, tmp_path):
    lanes.brief("Shelf", secret="ZZsecret", **{"ally.hold": "ZZhold", "ally.want": "ZZwant"})
    sheet = lanes.brief("Shelf")
    for place in ("Shelf", "Home", "Shelf"):
        lanes.travel(place, auto=True)
    told = [line.text for entry in lanes.log() for line in entry.lines]
    assert (told.count(sheet.landing), told.count(sheet.welcome)) == (1, 1)
    seen = for_players(lanes, tmp_path)
    assert sheet.landing in seen
    kept_back = [sheet.pitch, sheet.trouble, sheet.custom, *sheet.sites, *sheet.clues, *sheet.clock]
    for text in ("ZZ", *kept_back, *(person.name for person in sheet.people)):
        assert text not in seen
        assert json.dumps(text)[1:-1] not in seen


def test_the_referees_vault_has_the_brief(lanes, tmp_path):
    lanes.brief("Shelf", secret="The eels vote")
    lanes.export(tmp_path / "vault", format="markdown")
    assert "The eels vote" in next((tmp_path / "vault").rglob("Shelf.md")).read_text("utf-8")


@pytest.mark.parametrize(
    ("trade", "goods"),
    [("discreet banking", "dry goods"), ("venoms, for medicine", "venoms"), ("salt", "salt")],
)
def test_a_service_is_never_a_load(lanes, monkeypatch, trade, goods):
    monkeypatch.setattr(LocalWorlds, "at", lambda *_: SimpleNamespace(trade=trade))
    with open_campaign(lanes.path) as file, file.reading() as game:
        assert goods_of(game, game.here) == goods


def test_a_stranger_shares_no_name_with_the_crew(lanes):
    with open_campaign(lanes.path) as file, file.acting() as act:
        namesake = roll_stranger(act.game, SeededSource("one"))
        act.game.change(act.game.living[0], name=f"Zed {namesake.name.split()[-1]}")
        stranger = roll_stranger(act.game, SeededSource("one"))
    assert stranger.name.split()[-1] != namesake.name.split()[-1]


def test_a_briefs_people_have_different_family_names(tmp_path):
    with farlane.new(tmp_path / "sea.farlane", chart="aether", seed=11) as campaign:
        people = campaign.brief(campaign.status().place).people
    assert len({person.name.split()[-1] for person in people}) == 3
