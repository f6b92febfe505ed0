"""A star system, as JSON and as text."""

from typing import Any

from farlane.cli.output import say, say_wrapped
from farlane.cli.reports import say_notes, whole
from farlane.wording import listing
from farlane.world.systems import Body, System


def system_document(system: System) -> dict[str, Any]:
    orbits = [{"name": orbit.body.name, **whole(orbit)} for orbit in system.orbits]
    return {
        "suns": whole(system.stars),
        "orbits": orbits,
        "main_orbit": system.main_orbit,
        "core": system.core,
        "age": system.age or None,
        "pirates": whole(system.pirates),
    }


def say_system(system: System) -> None:
    suns = listing(f"{star.spectrum} {star.description}".strip() for star in system.stars)
    say(f"\n{'A core system. ' * system.core}Stars: {suns}")
    for orbit in system.orbits:
        main = " · main world" * (orbit.number == system.main_orbit)
        say(f"{orbit.number}. {orbit.body.name} · {orbit.body.form or orbit.kind}{main}", bold=True)
        _say_body(orbit.body, "   ")
        for moon in orbit.moons:
            say(f"   Moon: {moon.name}")
            _say_body(moon, "      ")
    pirates = system.pirates
    say(f"Pirates (secret): {'a large presence' if pirates.present else 'none to speak of'}")
    for base in pirates.bases:
        say_wrapped(
            f"Base in orbit {base.orbit}: {base.name} ({base.site}). {base.description}", "   "
        )


def _say_body(body: Body, indent: str) -> None:
    say_wrapped(body.paragraph, indent)
    for title, text in (("Hook", body.hook), ("Secret", body.secret)):
        if text:
            say_wrapped(f"{title}: {text}", indent)
    say_notes(body, indent)
