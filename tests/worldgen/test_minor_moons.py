"""A moon with nothing to say is only a name."""

from farlane.dice.seeded import SeededSource
from farlane.world.systems import System
from farlane.worldgen import system_editor
from farlane.worldgen.system_parts import Where
from support.commands import document, farlane
from support.memory import game_of


def test_only_a_moon_with_life_or_people_gets_a_paragraph(usual):
    moons = [m for s in usual[0].systems.values() for orbit in s.orbits for m in orbit.moons]
    lively = [bool(moon.society or moon.life != "None") for moon in moons]
    assert [bool(moon.paragraph) for moon in moons] == lively
    assert set(lively) == {True, False}
    assert all(moon.terrain and moon.size for moon in moons)


def test_a_minor_moon_is_described_once_the_user_sets_something(usual):
    game = game_of(*usual[0].records)
    systems = game.records.all(System)
    system, orbit = next((s, o) for s in systems for o in s.orbits if o.minor_moons)
    number = orbit.moons.index(orbit.minor_moons[0]) + 1
    where = Where(system.id, orbit=orbit.number, moon=number)
    after = system_editor.set_trait(game, where, "sight", "A red door.", SeededSource())
    moon = after.orbit(orbit.number).moons[number - 1]
    assert moon in after.orbit(orbit.number).notable_moons and "A red door." in moon.paragraph


def test_show_and_the_vault_list_minor_moons_on_one_line(tmp_path):
    file = tmp_path / "moons.farlane"
    farlane("new", file, "--size", "3x3", "--seed", 1)
    shown = (document("show", file, place["hex"]) for place in document("places", file))
    system, names = next(
        (system, names)
        for system in shown
        for orbit in system.get("orbits", ())
        if len(names := [m["name"] for m in orbit.get("moons", ()) if not m.get("paragraph")]) > 1
    )
    farlane("export", file, "--format", "markdown", "-o", tmp_path / "vault")
    vault = " ".join(page.read_text("utf-8") for page in (tmp_path / "vault").rglob("*.md"))
    for text in (" ".join(farlane("show", file, system["hex"]).split()), vault):
        assert f"Minor moons: {', '.join(names)}" in text
        assert f"Moon: {names[0]}" not in text and f"{names[0]} (moon)" not in text
