import json

import pytest

from farlane.errors import Refusal
from farlane.formats.charts import read_chart
from farlane.rulebook.standard_pack import standard
from farlane.world.chart import Place
from farlane.world.systems import System
from farlane.worldgen.imported_worlds import complete_chart
from support.campaigns import players_see
from support.commands import document, farlane, refusal


def under(parent, name, hidden=False, **attributes):
    return {"name": name, "parent": parent, "isHidden": hidden, "attributes": attributes}


HOME = {
    "atmosphere": "Breathable mix",
    "temperature": "Frozen",
    "biosphere": "Microbial life",
    "population": "Billions of inhabitants",
    "techLevel": "TL3",
    "tags": [
        {"name": "SECRET Cult", "description": "SECRET rites", "enemies": ["SECRET ringer"]},
        {"name": "Desert World", "description": None},
        {"name": "Robots"},
    ],
}
SECTOR = {
    "sector": {"s": {"name": "Tin Reach", "columns": 4, "rows": 5}},
    "system": {
        "a": {**under("s", "Amity"), "x": 1, "y": 2},
        "b": {**under("s", "SECRET Star", hidden=True), "x": 3, "y": 3},
    },
    "blackHole": {"h": {**under("s", "Drain"), "x": 4, "y": 5}},
    "planet": {
        "p": under("a", "Hearth", **HOME),
        "q": under("a", "Cinder", temperature="Burning", population="Failed colony"),
        "r": under("a", "SECRET World", hidden=True),
        "t": under("b", "SECRET Planet"),
    },
    "moon": {"m": under("p", "Pale"), "n": under("r", "SECRET Moon")},
    "moonBase": {"x": under("m", "Dig Nine", occupation="SECRET miners")},
    "spaceStation": {"y": under("p", "SECRET Dock", hidden=True), "z": under("gone", "Stray")},
    "refuelingStation": {
        "f": under("a", "Last Drop", occupation="SECRET pirates", situation="SECRET trap")
    },
    "asteroidBelt": {"e": under("a", "Gravel", situation="SECRET war")},
    "note": {
        "k": under("h", "Warning", content="Keep *well* clear"),
        "l": under("h", "Blank", content=None),
    },
}


def rolled(data, name="file"):
    draft = read_chart(data if isinstance(data, bytes) else data.encode(), name)
    records = list(complete_chart(draft, standard(), "seed"))
    places = {r.id: r for r in records if isinstance(r, Place)}
    systems = {places[r.id].name: r for r in records if isinstance(r, System)}
    return draft, {place.name: place for place in places.values()}, systems


def test_planets_become_orbits_that_agree_with_the_file():
    draft, places, systems = rolled(json.dumps(SECTOR))
    amity = systems["Amity"]
    world = amity.main_world
    assert (draft.chart.name, draft.chart.columns, places["Amity"].spot) == ("Tin Reach", 4, (1, 2))
    assert [orbit.body.name for orbit in amity.orbits] == [
        "Cinder",
        "Hearth",
        "Gravel",
        "Last Drop",
    ]
    assert (world.name, world.atmosphere, world.climate) == ("Hearth", "Breathable", "Ice age")
    assert (world.society.population, places["Amity"].tech_level) == ("Billions", 2)
    assert world.water in ("None", "Traces") and world.society.people == "Humans"
    assert amity.orbit(1).body.society is None
    assert "Dig Nine" in amity.orbit(2).moons[0].notes[0].text
    assert (places["Drain"].kind, len(places["Drain"].notes)) == ("anomaly", 1)
    assert "Stray" in draft.report[-1]


def test_hidden_things_reach_the_referee_alone_even_after_a_reroll(tmp_path):
    (tmp_path / "tin.json").write_text(json.dumps(SECTOR))
    file = tmp_path / "tin.farlane"
    farlane("new", file, "--from", tmp_path / "tin.json", "--start", "Amity", "--seed", 1)
    for _ in ("as it came", "rolled again"):
        seen = players_see(file)
        assert all(name in seen for name in ("Hearth", "Pale", "Dig Nine", "Last Drop", "Billions"))
        assert not [word for word in ("SECRET", "Desert World", "Robots") if word in seen]
        farlane("system", file, "Amity", "--roll", "all")
    kept = farlane("show", file, "Amity", "--json")
    secrets = ("Cult", "ringer", "World", "Moon", "Dock", "miners", "pirates", "trap", "war")
    assert all(f"SECRET {word}" in kept for word in secrets)


def test_a_station_keeps_its_plain_paragraph_when_it_is_renamed_or_made_the_main_world(tmp_path):
    (tmp_path / "tin.json").write_text(json.dumps(SECTOR))
    file = tmp_path / "tin.farlane"
    farlane("new", file, "--from", tmp_path / "tin.json", "--seed", 1)
    farlane("system", file, "Amity", "--orbit", 4, "name=First Drop")
    farlane("system", file, "Amity", "main_orbit=4")
    assert document("show", file, "Amity")["description"] == "A refuelling station."
    assert "SECRET trap" in farlane("show", file, "Amity")


def test_none_of_the_sample_sector_s_tags_or_situations_reach_the_players(samples, tmp_path):
    file = tmp_path / "argus.farlane"
    farlane("new", file, "--from", samples / "argus-psi.json", "--seed", 1)
    for place in document("places", file):
        farlane("move", file, place["hex"])
    groups = json.loads((samples / "argus-psi.json").read_bytes()).values()
    given = [entity.get("attributes", {}) for group in groups for entity in group.values()]
    secrets = {each[key] for each in given for key in ("occupation", "situation") if key in each}
    secrets |= {tag["name"] for each in given for tag in each.get("tags", ())}
    seen = players_see(file)
    assert len(secrets) > 100 and seen.count('"kind":"system"') >= 2 * 21
    assert not [text for text in secrets if len(text.split()) > 1 and text in seen]
    assert not [word for word in ("Occupation", "Situation", "Tags") if word in seen]


def test_the_sample_sector_loads_whole(samples):
    data = (samples / "argus-psi.json").read_bytes()
    _, places, systems = rolled(data)
    assert (len(places), len(systems)) == (23, 21)
    kept = repr((places, systems)).replace("\\", "")
    for kind, entities in json.loads(data).items():
        for entity in entities.values() if kind != "sector" else ():
            attributes = entity.get("attributes", {})
            tags = [tag["name"] for tag in attributes.pop("tags", [])]
            said = (" ".join(entity["name"].split()), *attributes.values(), *tags)
            assert not [words for words in said if words not in kept]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(SECTOR)[:200], "cut off"),
        ('{"results": []}', "no sector"),
        ('{"sector": {"s": {"rows": 3}}}', "no systems"),
        (json.dumps(SECTOR).replace('"columns": 4', '"columns": 999'), "300"),
    ],
)
def test_json_that_is_no_whole_sector_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_chart(text.encode(), "tin.json")


def test_a_spreadsheet_s_columns_become_fields_and_shape_the_world():
    draft, places, systems = rolled(
        "World,Hex,Type,Population,Tech Age,Ruler,GM notes\n"
        "Amity,101,Iceball,4.500E+09,Late Atomic,Ida,A fake\n"
        'Brine,102,Asteroid,"250,000",Late Space,,\n'
        "Cinder,103,Tainted,0,No Technology,,\n"
        "Dusk,104,,3 or 4,,,\n"
    )
    amity, brine = systems["Amity"], systems["Brine"]
    assert places["Amity"].fields["Ruler"] == "Ida"
    assert [(note.text, note.secret) for note in places["Amity"].notes] == [("A fake", True)]
    assert (amity.main_world.climate, amity.society.population) == ("Frozen", "Billions")
    assert (amity.age, places["Amity"].tech_level) == ("Late Atomic", 2)
    assert brine.orbit(brine.main_orbit).kind == "belt"
    assert brine.society.population == "Hundreds of thousands"
    assert (systems["Cinder"].society, places["Cinder"].civilised) == (None, False)
    assert "3 or 4" in draft.report[-1]


def test_a_spreadsheet_s_own_columns_are_secret_until_one_is_shown(tmp_path):
    (tmp_path / "worlds.csv").write_text(
        "Name,Hex,Description,Population,Notes,Ruler,Comments,GM notes\n"
        "Amity,101,A fine port,4.5m,Smugglers,Queen Ida,Doomed,A fake,Loose end\n"
        "Brine,102,,,Haunted,King Bo,Sinking,\n"
    )
    file = tmp_path / "worlds.farlane"
    farlane("new", file, "--from", tmp_path / "worlds.csv", "--start", "Amity", "--seed", 1)
    farlane("move", file, "Brine")
    farlane("note", file, "Brine", "My own secret", "--secret")
    cells = ["A fine port", "4.5m", "Smugglers", "Haunted", "Queen Ida", "King Bo", "Sinking"]
    cells += ["Doomed", "Loose end", "A fake", "My own secret"]

    def seen():
        text = players_see(file)
        return [cell for cell in cells if cell in text]

    assert seen() == cells[:2]
    farlane("reveal", file, "column", "notes")
    assert seen() == cells[:4]
    farlane("reveal", file, "column", "Ruler")
    farlane("reveal", file, "column", "Remarks")
    assert seen() == cells[:7]
    farlane("hide", file, "place", "Amity", "--note", 1)
    farlane("reveal", file, "place", "Amity", "--note", 1)
    farlane("hide", file, "column", "Notes")
    assert seen() == cells[:2] + cells[4:7]
    assert "Ruler" in refusal("reveal", file, "column", "GM notes")


def test_a_second_world_in_a_hex_keeps_its_secret():
    _, places, _ = rolled("Name,Hex,Secret\nAmity,101,\nBrine,101,A fake\n")
    assert [note.secret for note in places["Amity"].notes if "A fake" in note.text] == [True]


@pytest.mark.parametrize(("levels", "wanted"), [("1 5", [1, 5]), ("5 12", [1, 4])])
def test_tech_levels_past_five_mark_a_column_of_profile_digits(levels, wanted):
    _, places, _ = rolled("Name,Hex,TL\nA,101,{}\nB,102,{}\n".format(*levels.split()))
    assert [place.tech_level for place in places.values()] == wanted


def test_the_sample_spreadsheet_loads_whole(samples):
    _, places, systems = rolled((samples / "nomad-sector.csv").read_bytes())
    assert len(places) == 43
    for name, place in places.items():
        assert len(place.fields) == 6
        assert (systems[name].age or "No Technology") == place.fields["Tech. Age"]


def test_a_whole_number_may_be_written_with_a_point():
    def society(population, tech):
        sheet = f"Name,Hex,Population,Tech Level\nAmity,0101,{population},{tech}\n"
        return read_chart(sheet.encode(), "a.csv").systems[0].orbits[0].body.society

    assert (society("7.0", "3.0").population, society("7.0", "3.0").age) == ("7", "8|9|A")
