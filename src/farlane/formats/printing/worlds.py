"""A system's stars, worlds and pirates, as the book tells them."""

from collections.abc import Iterator

from farlane.formats.printing.glosses import orbit_kind
from farlane.formats.printing.notes import remarks
from farlane.formats.printing.press import Data
from farlane.wording import capitalised
from farlane.world.systems import Body, Pirates, Society, System

_PHYSICAL = ("size", "gravity", "atmosphere", "climate", "water", "life", "terrain", "minerals")


def system_data(system: System) -> Data:
    orbits = [
        {
            **_body(orbit.body, main=orbit.number == system.main_orbit),
            "number": orbit.number,
            "kind": orbit_kind(orbit),
            "moons": [_body(moon, main=False) for moon in orbit.moons],
        }
        for orbit in system.orbits
    ]
    stars = (f"{star.spectrum} {star.description}".strip() for star in system.stars)
    return {
        "stars": " · ".join([*stars, *["a core system"] * system.core]),
        "main": orbits[system.main_orbit - 1],
        "orbits": orbits,
        "pirates": _pirates(system.pirates),
    }


def named_worlds(system: System, name: str) -> Iterator[str]:
    """Those whose name is not just the system's, or their planet's, and a number."""
    for orbit in system.orbits:
        if not orbit.body.name.startswith(name):
            yield orbit.body.name
        stems = name, orbit.body.name
        yield from (moon.name for moon in orbit.moons if not moon.name.startswith(stems))


def _body(body: Body, main: bool) -> Data:
    """A world that no one lives on gets a line of facts, and the rest a table."""
    physical = [[capitalised(key), getattr(body, key)] for key in _PHYSICAL if getattr(body, key)]
    social = _social(body.society, body.paragraph) if body.society else []
    secrets = {"Hook": body.hook, "Secret": body.secret}
    tabled = main or bool(social)
    return {
        "name": body.name,
        "main": main,
        "paragraph": body.paragraph or " ".join(filter(None, (body.form, body.sight))),
        "facts": [*physical, *social] if tabled else [],
        "brief": "" if tabled else _in_brief(body),
        "secrets": [[title, text] for title, text in secrets.items() if text],
        "remarks": remarks(body),
    }


def _in_brief(body: Body) -> str:
    """The facts that its paragraph does not give in so many words."""
    told = body.paragraph.lower()
    facts = ((key, getattr(body, key).lower()) for key in _PHYSICAL)
    untold = [(key, text) for key, text in facts if text and text not in told]
    return capitalised("; ".join(filter(None, (_fact(*fact) for fact in untold))))


def _fact(key: str, text: str) -> str:
    if text == "none":
        return "airless" if key == "atmosphere" else ""
    if key in ("size", "climate", "terrain") or key in text:
        return text
    return f"{key}: {text}" if key in ("water", "life") else f"{text} {key}"


def _social(society: Society, told: str) -> list[list[str]]:
    facts = {
        "People": society.people,
        "Population": society.population,
        "Tech level": ", ".join(filter(None, (str(society.tech_level), society.age))),
        "Invented": capitalised(", ".join(society.breakthroughs)),
        "Port": society.port,
        "Rulers": society.government,
        "Law": society.law,
        "Trade": society.trade,
        "Aliens": "" if society.aliens in told else society.aliens,
        "Custom": "" if society.custom in told else society.custom,
        "Trouble": "" if society.trouble in told else society.trouble,
    }
    return [[title, text] for title, text in facts.items() if text]


def _pirates(pirates: Pirates) -> list[Data]:
    said = []
    if pirates.present or pirates.found:
        text = "Present in force." if pirates.present else "None to speak of."
        said.append({"title": "Pirates", "text": text, "secret": not pirates.found})
    for base in pirates.bases:
        text = f"{base.name}, in orbit {base.orbit} ({base.site}). {base.description}".strip()
        said.append({"title": "Pirate base", "text": text, "secret": not base.found})
    return said
